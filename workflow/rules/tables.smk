BASELINE_FILES = [baseline["file"] for baseline in plan.baselines()]
PUBLISHED_MAPS = "resources/published/wu_deng_2025_maps.csv"
PUBLISHED_TABLES = "resources/published/wu_deng_2025_tables.csv"


rule read_baselines:
    """Check people's maps, and put their ratings on one scale."""
    input:
        lambda _: BASELINE_FILES,
    output:
        **table_outputs("baselines"),
    log:
        "logs/read_baselines.log",
    conda:
        ENVIRONMENT
    params:
        baselines=lambda _: plan.baselines(),
        contents=contents(*BASELINE_FILES),
        code=code("read_baselines"),
    script:
        "../scripts/read_baselines.py"


rule build_maps:
    """Average the trials of each cell, and add the published models' maps."""
    input:
        trials="results/trials.parquet",
        published=PUBLISHED_MAPS,
    output:
        **table_outputs("maps"),
    log:
        "logs/build_maps.log",
    conda:
        ENVIRONMENT
    params:
        models=lambda _: [model.name for model in study.models],
        published=lambda _: plan.published(),
        contents=contents(PUBLISHED_MAPS),
        code=code("build_maps"),
    script:
        "../scripts/build_maps.py"


rule summarise_trials:
    """What the replies cost, and how they were coded."""
    input:
        trials="results/trials.parquet",
    output:
        **table_outputs("usage", "coding"),
    log:
        "logs/summarise_trials.log",
    conda:
        ENVIRONMENT
    params:
        code=code("summarise_trials"),
    script:
        "../scripts/summarise_trials.py"


rule summarise_maps:
    """Validity (Table 1, Figure 2), congruence (Figure 4), and how the grid was read."""
    input:
        **table_inputs("maps", "coding"),
    output:
        **table_outputs("validity", "congruence", "grid_reading"),
    log:
        "logs/summarise_maps.log",
    conda:
        ENVIRONMENT
    params:
        code=code("summarise_maps"),
    script:
        "../scripts/summarise_maps.py"


rule compare_with_people:
    """Diff_norm (Tables 2 and 3) with its yardsticks, and a test of each effect."""
    input:
        **table_inputs("maps", "coding", "baselines"),
    output:
        **table_outputs("diff_norm", "effects"),
    log:
        "logs/compare_with_people.log",
    conda:
        ENVIRONMENT
    params:
        criteria=plan.criteria(),
        names_in_paper=lambda _: plan.names_in_paper(),
        code=code("compare_with_people"),
    script:
        "../scripts/compare_with_people.py"


rule check_against_paper:
    """Each number that the paper prints, beside the one computed from its maps."""
    input:
        **table_inputs("validity", "diff_norm"),
        printed=PUBLISHED_TABLES,
    output:
        **table_outputs("paper_check"),
    log:
        "logs/check_against_paper.log",
    conda:
        ENVIRONMENT
    params:
        names_in_paper=lambda _: plan.names_in_paper(),
        contents=contents(PUBLISHED_TABLES),
        code=code("check_against_paper"),
    script:
        "../scripts/check_against_paper.py"


rule contrast_conditions:
    """Each condition against the paper's, paired by cell."""
    input:
        **table_inputs("maps", "coding"),
    output:
        **table_outputs("contrasts"),
    log:
        "logs/contrast_conditions.log",
    conda:
        ENVIRONMENT
    params:
        criteria=plan.criteria(),
        code=code("contrast_conditions"),
    script:
        "../scripts/contrast_conditions.py"
