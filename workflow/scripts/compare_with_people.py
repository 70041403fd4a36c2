from spatialrep.analysis.distance import diff_norm_table
from spatialrep.analysis.doubts import without_doubted
from spatialrep.analysis.effects import Criteria, effects_table
from spatialrep.core.maps import by_baseline
from spatialrep.pipeline.jobs import job
from spatialrep.sheets.tables import read_table, write_table

with job(snakemake):
    maps = read_table(snakemake.input.maps)
    baselines = by_baseline(read_table(snakemake.input.baselines))
    criteria = Criteria(**snakemake.params.criteria)
    write_table(diff_norm_table(maps, baselines, criteria.seed), snakemake.output.diff_norm)
    tested = without_doubted(maps, read_table(snakemake.input.coding))
    effects = effects_table(tested, baselines, snakemake.params.names_in_paper, criteria)
    write_table(effects, snakemake.output.effects)
