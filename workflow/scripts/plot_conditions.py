from spatialrep.config.conditions import Condition
from spatialrep.pipeline.jobs import job
from spatialrep.plots.dots import plot_contrasts
from spatialrep.plots.stimuli import plot_stimuli
from spatialrep.plots.style import save
from spatialrep.sheets.tables import read_table

with job(snakemake):
    conditions = {name: Condition(**each) for name, each in snakemake.params.conditions.items()}
    save(plot_stimuli(conditions), snakemake.output.stimuli)
    save(plot_contrasts(read_table(snakemake.input.contrasts)), snakemake.output.contrasts)
