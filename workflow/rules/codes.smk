rule code_replies:
    """Turn each reply into spatial terms or a rating."""
    input:
        replies="results/replies/{model}/{part}.parquet",
        lexicon=as_data(study.coding.lexicon or []),
    output:
        "results/codes/{model}/{part}.parquet",
    log:
        "logs/code_replies/{model}/{part}.log",
    conda:
        ENVIRONMENT
    params:
        validity=study.coding.validity,
        contents=contents(study.coding.lexicon),
        source_hash=source_hash("code_replies"),
    script:
        "../scripts/code_replies.py"


rule collect_trials:
    """Put every coded reply into one table, with a reader's corrections."""
    input:
        codes=plan.code_files(),
        review=as_data(study.coding.review or []),
        records=RECORDS_BEGAN,
    output:
        "results/trials.parquet",
    log:
        "logs/collect_trials.log",
    conda:
        ENVIRONMENT
    params:
        # Snakemake would not notice that the same inputs come in another order.
        order=as_data(plan.code_files()),
        baselines=as_data([baseline.name for baseline in study.baselines]),
        pooled_versions=as_data(plan.pooled_versions),
        validity=study.coding.validity,
        contents=contents(study.coding.review),
        source_hash=source_hash("collect_trials"),
    script:
        "../scripts/collect_trials.py"


rule code_participants:
    """Code participants' replies, apply a reader's corrections, and sum up each participant."""
    input:
        trials=as_data(PARTICIPANTS_FILES),
        lexicon=as_data(study.coding.lexicon or []),
        review=as_data(study.coding.review or []),
        records=RECORDS_BEGAN,
    output:
        codes="private/codes.parquet",
        participants=PARTICIPANTS,
        summary="private/participant_summary.csv",
    log:
        "logs/code_participants.log",
    conda:
        ENVIRONMENT
    params:
        baselines=as_data(study.baselines),
        conditions=as_data(study.known_conditions),
        models=as_data(plan.model_names),
        validity=study.coding.validity,
        contents=contents(
            *PARTICIPANTS_FILES,
            *plan.pictures_for_people,
            study.coding.lexicon,
            study.coding.review,
        ),
        source_hash=source_hash("code_participants"),
    script:
        "../scripts/code_participants.py"


rule review_codes:
    """List replies for a reader to check. Those of participants go only into the second sheet."""
    input:
        codes=plan.code_files() + if_participants("private/codes.parquet"),
        review=as_data(study.coding.review or []),
        records=RECORDS_BEGAN,
    output:
        "results/review.xlsx",
        if_participants("private/review.xlsx"),
    log:
        "logs/review_codes.log",
    # Nothing waits for it.
    priority: -2
    conda:
        ENVIRONMENT
    params:
        sample_size=study.coding.sample_size,
        seed=study.seed,
        contents=contents(study.coding.review),
        source_hash=source_hash("review_codes"),
    script:
        "../scripts/review_codes.py"


rule count_replies:
    """What became of the replies, what they cost, and how well the coder agrees with a reader."""
    input:
        trials="results/trials.parquet",
    output:
        coding=captioned("results/tables/coding.csv"),
        agreement=captioned("results/tables/agreement.csv"),
        usage=captioned("results/tables/usage.csv"),
    log:
        "logs/count_replies.log",
    conda:
        ENVIRONMENT
    params:
        source_hash=source_hash("count_replies"),
    script:
        "../scripts/count_replies.py"
