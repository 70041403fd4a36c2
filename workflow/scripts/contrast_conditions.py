from spatialrep.analysis.contrasts import contrasts_table
from spatialrep.analysis.doubts import without_doubted
from spatialrep.analysis.effects import Criteria
from spatialrep.pipeline.jobs import job
from spatialrep.sheets.tables import read_table, write_table

with job(snakemake):
    criteria = Criteria(**snakemake.params.criteria)
    tested = without_doubted(read_table(snakemake.input.maps), read_table(snakemake.input.coding))
    write_table(contrasts_table(tested, criteria), snakemake.output[0])
