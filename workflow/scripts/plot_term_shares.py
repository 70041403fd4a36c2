from spatialrep.core.groups import select
from spatialrep.pipeline.figure_files import condition_of
from spatialrep.pipeline.jobs import job
from spatialrep.plots.bars import plot_term_shares
from spatialrep.plots.style import save
from spatialrep.sheets.tables import read_table

with job(snakemake):
    validity = select(
        read_table(snakemake.input.validity), condition_of(snakemake.wildcards.folder)
    )
    save(plot_term_shares(validity), snakemake.output)
