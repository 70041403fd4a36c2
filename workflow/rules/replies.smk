rule build_prompts:
    """List a model's trials, each with its prompt."""
    output:
        "results/prompts/{model}.parquet",
    log:
        "logs/build_prompts/{model}.log",
    conda:
        ENVIRONMENT
    params:
        design=lambda wildcards: plan.design(wildcards.model),
        code=code("build_prompts"),
    script:
        "../scripts/build_prompts.py"


rule query_api:
    """Ask a provider for the trials that the cache lacks."""
    input:
        prompts="results/prompts/{model}.parquet",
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
        conditions=lambda wildcards: plan.conditions_at(
            wildcards.model, wildcards.temperature
        ),
        cache_dir=lambda _: study.cache_dir,
        code=code("query_api"),
    script:
        "../scripts/query_api.py"


rule query_local:
    """Run a local model on the trials that the cache lacks."""
    input:
        prompts="results/prompts/{model}.parquet",
        weights=lambda wildcards: plan.model(wildcards.model).files(),
    output:
        "results/replies/{model}/t{temperature}.parquet",
    log:
        "logs/query_local/{model}/t{temperature}.log",
    wildcard_constraints:
        model=plan.pattern("local"),
    conda:
        ENVIRONMENT
    # Snakemake lowers this to --cores, so that one model at a time has the machine.
    threads: 1024
    params:
        model=lambda wildcards: plan.identity(wildcards.model),
        conditions=lambda wildcards: plan.conditions_at(
            wildcards.model, wildcards.temperature
        ),
        cache_dir=lambda _: study.cache_dir,
        code=code("query_local"),
    script:
        "../scripts/query_local.py"


checkpoint read_replies:
    """Read replies that were collected elsewhere. What the file holds decides the figures."""
    input:
        lambda wildcards: plan.model(wildcards.model).replies,
    output:
        replies="results/replies/{model}/file.parquet",
        task_runs=TASK_RUNS,
    log:
        "logs/read_replies/{model}.log",
    wildcard_constraints:
        model=plan.pattern("replies"),
    conda:
        ENVIRONMENT
    params:
        name=lambda wildcards: plan.model(wildcards.model).name,
        conditions=lambda _: plan.conditions(study.known_conditions),
        contents=lambda wildcards: contents(plan.model(wildcards.model).replies),
        code=code("read_replies"),
    script:
        "../scripts/read_replies.py"
