from spatialrep.core.groups import select
from spatialrep.pipeline.figure_files import condition_of
from spatialrep.pipeline.jobs import job
from spatialrep.plots.model_maps import plot_term_probabilities
from spatialrep.plots.style import save
from spatialrep.sheets.tables import read_table

with job(snakemake):
    where = condition_of(snakemake.wildcards.folder), snakemake.wildcards.temperature
    maps = select(read_table(snakemake.input.maps), *where)
    save(plot_term_probabilities(maps), snakemake.output)
