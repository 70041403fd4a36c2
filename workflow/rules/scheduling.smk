# Let every provider be asked at once, whatever --cores is.

from concurrent.futures import ThreadPoolExecutor

from spatialrep.querying.lifetime import pass_signals_to_jobs

API_MODELS = plan.folders("api")
# Each job takes hundreds of MB, so many models get fewer jobs each.
JOBS_PER_API_MODEL = max(1, 9 // max(1, len(API_MODELS)))

for index in range(len(API_MODELS)):
    workflow.register_resource(f"api_model_{index}", JOBS_PER_API_MODEL)


def api_job_resources():
    return {
        f"api_model_{index}": lambda wildcards, own=own: int(wildcards.model == own)
        for index, own in enumerate(API_MODELS)
    }


def make_room_for_api_jobs():
    """Snakemake runs at most five jobs beyond its cores, and has no setting for more."""
    executor = workflow.scheduler._local_executor or workflow.scheduler._executor
    if hasattr(executor, "pool"):
        executor.workers += JOBS_PER_API_MODEL * len(API_MODELS)
        executor.pool = ThreadPoolExecutor(executor.workers)
