from spatialrep.jobs import job
from spatialrep.maps import by_baseline
from spatialrep.statistics.distance import diff_norm_table
from spatialrep.tables import read_table, write_table

with job(snakemake):
    baselines = by_baseline(read_table(snakemake.input.baselines))
    write_table(diff_norm_table(read_table(snakemake.input.maps), baselines), snakemake.output[0])
