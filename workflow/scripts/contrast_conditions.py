from spatialrep.doubts import without_doubted
from spatialrep.jobs import job
from spatialrep.statistics.contrasts import contrasts_table
from spatialrep.statistics.effects import Criteria
from spatialrep.tables import read_table, write_table

with job(snakemake):
    criteria = Criteria(**snakemake.params.criteria)
    tested = without_doubted(read_table(snakemake.input.maps), read_table(snakemake.input.coding))
    write_table(contrasts_table(tested, criteria), snakemake.output[0])
