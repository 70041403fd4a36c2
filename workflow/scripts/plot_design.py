from spatialrep.analysis.studies import people_of
from spatialrep.config.conditions import Condition
from spatialrep.pipeline.drawing import Drawings
from spatialrep.pipeline.jobs import job
from spatialrep.plots.people import plot_grid, plot_human_axis_ratings, plot_human_first_term
from spatialrep.plots.stimuli import plot_stimuli
from spatialrep.sheets.tables import read_table

inputs, outputs, params = snakemake.input, snakemake.output, snakemake.params

with job(snakemake):
    draw = Drawings(outputs[0])
    people = people_of(read_table(inputs.baselines))
    conditions = {name: Condition(**each) for name, each in params.conditions.items()}
    draw.once("fig1_grid", plot_grid(conditions))
    draw.once("fig3a_human_first_term", plot_human_first_term(people))
    draw.once("fig6a_human_axis_ratings", plot_human_axis_ratings(people))
    draw.once("stimuli", plot_stimuli(conditions))
