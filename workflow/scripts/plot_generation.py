from spatialrep.config.people import HAYWARD_TARR
from spatialrep.core.groups import select
from spatialrep.core.maps import by_baseline
from spatialrep.pipeline.figure_files import condition_of
from spatialrep.pipeline.jobs import job
from spatialrep.plots.model_maps import (
    plot_any_term,
    plot_correct,
    plot_first_term,
    plot_first_term_minus_people,
)
from spatialrep.plots.style import save
from spatialrep.sheets.tables import read_table

with job(snakemake):
    where = condition_of(snakemake.wildcards.folder), snakemake.wildcards.temperature
    maps = select(read_table(snakemake.input.maps), *where)
    save(plot_first_term(maps), snakemake.output.fig3b_first_term)
    save(plot_any_term(maps), snakemake.output.fig3c_any_term)
    save(plot_correct(maps), snakemake.output.correct)
    people = by_baseline(read_table(snakemake.input.baselines))[HAYWARD_TARR]
    save(plot_first_term_minus_people(maps, people), snakemake.output.first_term_minus_people)
