from spatialrep.analysis.doubts import warn_of_doubts
from spatialrep.config.study import load_study
from spatialrep.pipeline.catalogue import STEPS, TABLES
from spatialrep.pipeline.entries import condition_of
from spatialrep.pipeline.jobs import job
from spatialrep.pipeline.plan import Plan
from spatialrep.pipeline.wiring import Placed
from spatialrep.pipeline.workshop import Workshop

with job(snakemake):
    (step,) = (step for step in STEPS if step.name == snakemake.rule)
    workshop = Workshop.with_files(Plan(load_study(snakemake.config)), list(snakemake.input))
    condition = None if step.each == "study" else condition_of(snakemake.wildcards.folder)
    for output in step.outputs:
        workshop.write(Placed(output, condition, snakemake.wildcards.get("temperature")))
    if TABLES["coding"] in step.outputs:
        warn_of_doubts(workshop.get("coding"))
