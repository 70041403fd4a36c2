from functools import partial

from spatialrep.analysis.studies import choose_people, studies_of
from spatialrep.pipeline.drawing import draw_each
from spatialrep.pipeline.jobs import job
from spatialrep.plots.model_maps import (
    plot_any_term,
    plot_correct,
    plot_first_term,
    plot_first_term_minus_people,
    plot_term_probabilities,
)
from spatialrep.sheets.tables import read_table

inputs, outputs, params = snakemake.input, snakemake.output, snakemake.params

with job(snakemake):
    maps = read_table(inputs.maps)
    people = choose_people(studies_of(read_table(inputs.baselines)), params.primary)
    draw_each(outputs, "fig3b_first_term", partial(plot_first_term, people=people), maps)
    draw_each(outputs, "fig3c_any_term", partial(plot_any_term, people=people), maps)
    draw_each(outputs, "correct", plot_correct, maps)
    minus_people = partial(plot_first_term_minus_people, people=people)
    draw_each(outputs, "first_term_minus_people", minus_people, maps)
    draw_each(outputs, "term_probabilities", plot_term_probabilities, maps)
