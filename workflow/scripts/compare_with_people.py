from spatialrep.jobs import job
from spatialrep.maps import GroupMaps
from spatialrep.statistics.distance import diff_norm_table
from spatialrep.tables import read_table, write_table

with job(snakemake):
    baselines = {"hayward_tarr_1995": GroupMaps(read_table(snakemake.input.baseline))}
    write_table(diff_norm_table(read_table(snakemake.input.maps), baselines), snakemake.output[0])
