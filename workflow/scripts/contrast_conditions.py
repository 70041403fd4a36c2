from spatialrep.jobs import job
from spatialrep.statistics.contrasts import contrasts_table
from spatialrep.statistics.effects import Criteria
from spatialrep.tables import read_table, write_table

with job(snakemake):
    criteria = Criteria(**snakemake.params.criteria)
    write_table(contrasts_table(read_table(snakemake.input.maps), criteria), snakemake.output[0])
