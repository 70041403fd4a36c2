from spatialrep.models import LocalModel
from spatialrep.querying.ask_local import ask_local
from spatialrep.querying.job import run_query

run_query(snakemake, LocalModel, ask_local)
