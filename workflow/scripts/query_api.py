from spatialrep.config.models import ApiModel
from spatialrep.pipeline.query_job import run_query
from spatialrep.querying.providers.ask_api import ask_api

run_query(snakemake, ApiModel, ask_api)
