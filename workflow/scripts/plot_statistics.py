from functools import partial

from spatialrep.analysis.studies import choose_people, studies_of
from spatialrep.analysis.templates import of_people
from spatialrep.pipeline.drawing import draw_each
from spatialrep.pipeline.jobs import job
from spatialrep.plots.angles import plot_rating_by_angle
from spatialrep.plots.bars import plot_term_shares
from spatialrep.plots.dots import plot_contrasts, plot_effects, plot_yardsticks
from spatialrep.plots.likeness import plot_likeness
from spatialrep.plots.paraphrases import plot_paraphrases
from spatialrep.sheets.tables import read_table

inputs, outputs, params = snakemake.input, snakemake.output, snakemake.params

with job(snakemake):
    likeness, effects = read_table(inputs.likeness), read_table(inputs.effects)
    templates = read_table(inputs.templates)
    people = choose_people(studies_of(read_table(inputs.baselines)), params.primary)
    draw_each(outputs, "likeness", plot_likeness, likeness)
    draw_each(outputs, "effects", plot_effects, effects)
    draw_each(outputs, "fig2_term_shares", plot_term_shares, read_table(inputs.validity))
    draw_each(
        outputs, "paraphrases", plot_paraphrases, read_table(inputs.paraphrases), effects, likeness
    )
    yardsticks = partial(plot_yardsticks, people=people)
    draw_each(outputs, "yardsticks", yardsticks, read_table(inputs.diff_norm))
    by_angle = partial(plot_rating_by_angle, people=people, of_people=of_people(templates))
    draw_each(outputs, "rating_by_angle", by_angle, read_table(inputs.maps), templates)
    draw_each(outputs, "contrasts", partial(plot_contrasts, read_table(inputs.contrasts)))
