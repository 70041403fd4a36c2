from spatialrep.analysis.congruence import congruence_table
from spatialrep.analysis.doubts import without_doubted
from spatialrep.analysis.grid_reading import grid_reading_table
from spatialrep.analysis.validity import validity_table
from spatialrep.pipeline.jobs import job
from spatialrep.sheets.tables import read_table, write_table

with job(snakemake):
    maps = read_table(snakemake.input.maps)
    write_table(validity_table(maps), snakemake.output.validity)
    write_table(congruence_table(maps), snakemake.output.congruence)
    tested = without_doubted(maps, read_table(snakemake.input.coding))
    write_table(grid_reading_table(tested), snakemake.output.grid_reading)
