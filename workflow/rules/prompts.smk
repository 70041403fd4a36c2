rule build_prompts:
    """List a condition's trials, each with its prompt."""
    input:
        records=RECORDS_BEGAN,
    output:
        "results/prompts/{condition}.jsonl",
    log:
        "logs/build_prompts/{condition}.log",
    conda:
        ENVIRONMENT
    params:
        condition=condition_of,
        pictures=lambda wildcards: contents(
            *study.condition(wildcards.condition).picture_files
        ),
        repeats=study.repeats,
        source_hash=source_hash("build_prompts"),
    script:
        "../scripts/build_prompts.py"
