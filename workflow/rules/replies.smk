rule query_api:
    """Ask a provider for the trials that the cache lacks."""
    input:
        prompts=prompts_of,
    output:
        "results/replies/{model}/t{temperature}.parquet",
    log:
        "logs/query_api/{model}/t{temperature}.log",
    wildcard_constraints:
        model=plan.pattern("api"),
    conda:
        ENVIRONMENT
    # Waiting on the network takes no core.
    threads: 0
    resources:
        **api_job_resources(),
    params:
        model=lambda wildcards: plan.identity(wildcards.model),
        order=prompts_of,
        cache_dir=as_data(study.cache_dir),
        source_hash=source_hash("query_api"),
    script:
        "../scripts/query_api.py"


rule query_local:
    """Run a local model on the trials that the cache lacks."""
    input:
        prompts=prompts_of,
    output:
        "results/replies/{model}/t{temperature}.parquet",
    log:
        "logs/query_local/{model}/t{temperature}.log",
    wildcard_constraints:
        model=plan.pattern("local"),
    priority: 1
    conda:
        ENVIRONMENT
    # Snakemake lowers this to --cores, so that one model at a time has the machine.
    threads: 1024
    params:
        model=lambda wildcards: plan.identity(wildcards.model),
        order=prompts_of,
        cache_dir=as_data(study.cache_dir),
        weights=weight_stamps,
        source_hash=source_hash("query_local"),
    script:
        "../scripts/query_local.py"


rule read_replies:
    """Read replies that were collected elsewhere."""
    input:
        lambda wildcards: plan.model(wildcards.model).replies,
        records=RECORDS_BEGAN,
    output:
        "results/replies/{model}/file.parquet",
    log:
        "logs/read_replies/{model}.log",
    wildcard_constraints:
        model=plan.pattern("replies"),
    conda:
        ENVIRONMENT
    params:
        name=lambda wildcards: plan.model(wildcards.model).name,
        conditions=as_data(study.known_conditions),
        contents=lambda wildcards: contents(plan.model(wildcards.model).replies),
        source_hash=source_hash("read_replies"),
    script:
        "../scripts/read_replies.py"
