from spatialrep.core.groups import select
from spatialrep.core.maps import by_baseline
from spatialrep.pipeline.figure_files import condition_of
from spatialrep.pipeline.jobs import job
from spatialrep.plots.angles import plot_rating_by_angle
from spatialrep.plots.dots import plot_effects, plot_yardsticks
from spatialrep.plots.style import save
from spatialrep.sheets.tables import read_table

with job(snakemake):
    condition = condition_of(snakemake.wildcards.folder)
    maps, effects, diff_norm = (
        select(read_table(snakemake.input[name]), condition)
        for name in ("maps", "effects", "diff_norm")
    )
    baselines = by_baseline(read_table(snakemake.input.baselines))
    save(plot_effects(effects), snakemake.output.effects)
    save(plot_yardsticks(diff_norm), snakemake.output.yardsticks)
    save(plot_rating_by_angle(maps, baselines), snakemake.output.rating_by_angle)
