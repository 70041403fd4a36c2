from pathlib import Path

from spatialrep.config.study import load_study
from spatialrep.pipeline.jobs import job
from spatialrep.pipeline.plan import Plan
from spatialrep.pipeline.reporting import report_of
from spatialrep.pipeline.wiring import study_outputs
from spatialrep.pipeline.workshop import Workshop

with job(snakemake):
    plan = Plan(load_study(snakemake.config))
    outputs = study_outputs(plan.task_runs)
    page = report_of(plan.study, Workshop.with_files(plan, list(snakemake.input)), outputs)
    Path(snakemake.output[0]).write_text(page, encoding="utf-8")
