from spatialrep.analysis.doubts import warn_of_doubts
from spatialrep.config.study import load_study
from spatialrep.pipeline.catalogue import TABLES
from spatialrep.pipeline.jobs import job
from spatialrep.pipeline.plan import Plan
from spatialrep.pipeline.wiring import study_jobs
from spatialrep.pipeline.workshop import Workshop

with job(snakemake):
    plan = Plan(load_study(snakemake.config))
    workshop = Workshop.with_files(plan, list(snakemake.input))
    for placed in study_jobs(plan.task_runs)[snakemake.rule]:
        workshop.write(placed)
        if placed.output == TABLES["coding"]:
            warn_of_doubts(workshop.get("coding"))
