from spatialrep.config.people import LOGAN_SADLER
from spatialrep.core.groups import select
from spatialrep.core.maps import by_baseline
from spatialrep.pipeline.figure_files import condition_of
from spatialrep.pipeline.jobs import job
from spatialrep.plots.bars import plot_congruence
from spatialrep.plots.model_maps import plot_axis_ratings, plot_ratings, plot_ratings_minus_people
from spatialrep.plots.style import save
from spatialrep.sheets.tables import read_table

with job(snakemake):
    where = condition_of(snakemake.wildcards.folder), snakemake.wildcards.temperature
    maps = select(read_table(snakemake.input.maps), *where)
    congruence = select(read_table(snakemake.input.congruence), *where)
    save(plot_congruence(congruence), snakemake.output.fig4_congruence)
    save(plot_ratings(maps), snakemake.output.fig5_ratings)
    save(plot_axis_ratings(maps), snakemake.output.fig6b_axis_ratings)
    people = by_baseline(read_table(snakemake.input.baselines))[LOGAN_SADLER]
    save(plot_ratings_minus_people(maps, people), snakemake.output.ratings_minus_people)
