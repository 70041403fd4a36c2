from spatialrep.config.models import LocalModel
from spatialrep.pipeline.query_job import run_query
from spatialrep.querying.local.ask_local import ask_local

run_query(snakemake, LocalModel, ask_local)
