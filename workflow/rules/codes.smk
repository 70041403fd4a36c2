rule code_replies:
    """Turn each reply into spatial terms or a rating."""
    input:
        replies="results/replies/{model}/{part}.parquet",
        lexicon=study.coding.lexicon or [],
    output:
        "results/codes/{model}/{part}.parquet",
    log:
        "logs/code_replies/{model}/{part}.log",
    params:
        validity=study.coding.validity,
        code=code("code_replies"),
    script:
        "../scripts/code_replies.py"


rule collect_trials:
    """Put every coded reply into one table."""
    input:
        codes=plan.code_files(),
    output:
        "results/trials.parquet",
    log:
        "logs/collect_trials.log",
    params:
        order=lambda _: plan.code_files(),
        code=code("collect_trials"),
    script:
        "../scripts/collect_trials.py"
