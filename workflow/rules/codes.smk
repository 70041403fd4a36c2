rule code_replies:
    """Turn each reply into spatial terms or a rating."""
    input:
        replies="results/replies/{model}/{part}.parquet",
        lexicon=lambda _: study.coding.lexicon or [],
    output:
        "results/codes/{model}/{part}.parquet",
    log:
        "logs/code_replies/{model}/{part}.log",
    conda:
        ENVIRONMENT
    params:
        validity=study.coding.validity,
        contents=contents(study.coding.lexicon),
        code=code("code_replies"),
    script:
        "../scripts/code_replies.py"


rule collect_trials:
    """Put every coded reply into one table, with the reader's corrections."""
    input:
        codes=plan.code_files(),
        review=lambda _: study.coding.review or [],
    output:
        TRIALS,
    log:
        "logs/collect_trials.log",
    conda:
        ENVIRONMENT
    params:
        order=lambda _: plan.code_files(),
        baselines=lambda _: [each.name for each in study.baselines],
        pooled_versions=lambda _: {
            each.name: each.pooled_versions for each in study.models
        },
        validity=study.coding.validity,
        contents=contents(study.coding.review),
        code=code("collect_trials"),
    script:
        "../scripts/collect_trials.py"


rule review_codes:
    """List replies for a reader to check."""
    input:
        codes=plan.code_files(),
        people=PARTICIPANTS,
        review=lambda _: study.coding.review or [],
    output:
        sheet=private.REVIEW_SHEETS[: 1 + any(each.trials for each in study.baselines)],
    log:
        "logs/review_codes.log",
    # Nothing waits for it.
    priority: -len(JOBS)
    conda:
        ENVIRONMENT
    params:
        sample_size=study.coding.sample_size,
        seed=study.seed,
        contents=contents(study.coding.review),
        code=code("review_codes"),
    script:
        "../scripts/review_codes.py"
