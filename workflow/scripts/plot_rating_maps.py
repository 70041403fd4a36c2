from functools import partial

from spatialrep.analysis.studies import choose_people, studies_of
from spatialrep.pipeline.drawing import draw_each
from spatialrep.pipeline.jobs import job
from spatialrep.plots.bars import plot_congruence
from spatialrep.plots.model_maps import plot_axis_ratings, plot_ratings, plot_ratings_minus_people
from spatialrep.sheets.tables import read_table

inputs, outputs, params = snakemake.input, snakemake.output, snakemake.params

with job(snakemake):
    maps = read_table(inputs.maps)
    people = choose_people(studies_of(read_table(inputs.baselines)), params.primary)
    draw_each(outputs, "fig4_congruence", plot_congruence, read_table(inputs.congruence))
    draw_each(outputs, "fig5_ratings", partial(plot_ratings, people=people), maps)
    draw_each(outputs, "fig6b_axis_ratings", partial(plot_axis_ratings, people=people), maps)
    minus_people = partial(plot_ratings_minus_people, people=people)
    draw_each(outputs, "ratings_minus_people", minus_people, maps)
