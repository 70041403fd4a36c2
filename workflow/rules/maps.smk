rule build_maps:
    """Average the codes in each cell, and add the paper's maps."""
    input:
        trials="results/trials.parquet",
        published="resources/published/wu_deng_2025_maps.csv",
        coding="results/tables/coding.csv",
    output:
        maps=captioned("results/tables/maps.csv"),
        paraphrase_maps=captioned("results/tables/paraphrase_maps.csv"),
        testable="results/maps/testable.parquet",
    log:
        "logs/build_maps.log",
    conda:
        ENVIRONMENT
    params:
        models=as_data(plan.model_names),
        published=as_data(plan.published_models),
        contents=contents("resources/published/wu_deng_2025_maps.csv"),
        source_hash=source_hash("build_maps"),
    script:
        "../scripts/build_maps.py"


rule build_baselines:
    """People's maps: the shipped ones, and the study's own."""
    input:
        maps=as_data(PEOPLES_MAPS),
        participants=if_participants(PARTICIPANTS),
        records=RECORDS_BEGAN,
    output:
        baselines=captioned("results/tables/baselines.csv"),
    log:
        "logs/build_baselines.log",
    conda:
        ENVIRONMENT
    params:
        baselines=as_data(plan.baseline_entries),
        conditions=as_data(plan.conditions_of_maps),
        contents=contents(*PEOPLES_MAPS),
        source_hash=source_hash("build_baselines"),
    script:
        "../scripts/build_baselines.py"
