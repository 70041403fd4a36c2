rule read_baselines:
    """Check people's maps, and put their ratings on one scale."""
    input:
        lambda _: [baseline["file"] for baseline in plan.baselines()],
    output:
        "results/tables/baselines.csv",
    log:
        "logs/read_baselines.log",
    params:
        baselines=lambda _: plan.baselines(),
        code=code("read_baselines"),
    script:
        "../scripts/read_baselines.py"


rule build_maps:
    """Average the trials of each cell, and add the published models' maps."""
    input:
        trials="results/trials.parquet",
        published="resources/published/wu_deng_2025_maps.csv",
    output:
        "results/tables/maps.csv",
    log:
        "logs/build_maps.log",
    params:
        models=lambda _: [model.name for model in study.models],
        published=lambda _: plan.published(),
        code=code("build_maps"),
    script:
        "../scripts/build_maps.py"


rule summarise_trials:
    """What the replies cost, and how they were coded."""
    input:
        trials="results/trials.parquet",
    output:
        usage="results/tables/usage.csv",
        coding="results/tables/coding.csv",
    log:
        "logs/summarise_trials.log",
    params:
        code=code("summarise_trials"),
    script:
        "../scripts/summarise_trials.py"


rule summarise_maps:
    """Validity (Table 1, Figure 2), congruence (Figure 4), and how the grid was read."""
    input:
        maps="results/tables/maps.csv",
    output:
        validity="results/tables/validity.csv",
        congruence="results/tables/congruence.csv",
        grid_reading="results/tables/grid_reading.csv",
    log:
        "logs/summarise_maps.log",
    params:
        code=code("summarise_maps"),
    script:
        "../scripts/summarise_maps.py"


rule compare_with_people:
    """Diff_norm (Tables 2 and 3) with its yardsticks, and a test of each effect."""
    input:
        maps="results/tables/maps.csv",
        baselines="results/tables/baselines.csv",
    output:
        diff_norm="results/tables/diff_norm.csv",
        effects="results/tables/effects.csv",
    log:
        "logs/compare_with_people.log",
    params:
        criteria=plan.criteria(),
        names_in_paper=lambda _: plan.names_in_paper(),
        code=code("compare_with_people"),
    script:
        "../scripts/compare_with_people.py"


rule check_against_paper:
    """Each number that the paper prints, beside the one computed from its maps."""
    input:
        printed="resources/published/wu_deng_2025_tables.csv",
        validity="results/tables/validity.csv",
        diff_norm="results/tables/diff_norm.csv",
    output:
        "results/tables/paper_check.csv",
    log:
        "logs/check_against_paper.log",
    params:
        names_in_paper=lambda _: plan.names_in_paper(),
        code=code("check_against_paper"),
    script:
        "../scripts/check_against_paper.py"


rule contrast_conditions:
    """Each condition against the paper's, paired by cell."""
    input:
        maps="results/tables/maps.csv",
    output:
        "results/tables/contrasts.csv",
    log:
        "logs/contrast_conditions.log",
    params:
        criteria=plan.criteria(),
        code=code("contrast_conditions"),
    script:
        "../scripts/contrast_conditions.py"
