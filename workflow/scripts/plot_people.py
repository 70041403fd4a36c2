from spatialrep.config.people import HAYWARD_TARR
from spatialrep.pipeline.jobs import job
from spatialrep.plots.people import plot_grid, plot_human_axis_ratings, plot_human_first_term
from spatialrep.plots.style import save
from spatialrep.sheets.tables import read_table

with job(snakemake):
    baselines = read_table(snakemake.input.baselines)
    baseline = baselines[baselines["baseline"] == HAYWARD_TARR]
    save(plot_grid(), snakemake.output.fig1_grid)
    save(plot_human_first_term(baseline), snakemake.output.fig3a_human_first_term)
    save(plot_human_axis_ratings(baseline), snakemake.output.fig6a_human_axis_ratings)
