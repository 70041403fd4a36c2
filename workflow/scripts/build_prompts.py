from spatialrep.config.conditions import Condition
from spatialrep.pipeline.jobs import job
from spatialrep.stimuli.prompts import build_prompts

with job(snakemake):
    design = snakemake.params.design
    conditions = {name: Condition(**fields) for name, fields in design["conditions"].items()}
    build_prompts(conditions, design["repeats"]).to_parquet(snakemake.output[0])
