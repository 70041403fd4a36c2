from spatialrep.models import ApiModel
from spatialrep.querying.ask_api import ask_api
from spatialrep.querying.job import run_query

run_query(snakemake, ApiModel, ask_api)
