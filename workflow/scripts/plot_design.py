from functools import partial

from spatialrep.analysis.studies import choose_people, studies_of
from spatialrep.config.conditions import Condition
from spatialrep.pipeline.drawing import draw_each
from spatialrep.pipeline.jobs import job
from spatialrep.plots.people import plot_grid, plot_human_axis_ratings, plot_human_first_term
from spatialrep.plots.stimuli import plot_stimuli
from spatialrep.sheets.tables import read_table

inputs, outputs, params = snakemake.input, snakemake.output, snakemake.params

with job(snakemake):
    people = choose_people(studies_of(read_table(inputs.baselines)), params.primary)
    conditions = {name: Condition(**each) for name, each in params.conditions.items()}
    draw_each(outputs, "fig1_grid", plot_grid)
    draw_each(outputs, "fig3a_human_first_term", partial(plot_human_first_term, people))
    draw_each(outputs, "fig6a_human_axis_ratings", partial(plot_human_axis_ratings, people))
    draw_each(outputs, "stimuli", partial(plot_stimuli, conditions))
