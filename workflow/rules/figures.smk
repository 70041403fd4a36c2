# A job draws several figures, because importing matplotlib takes longer than drawing one.


rule plot_people:
    """The grid and the human maps (Figures 1, 3a and 6a)."""
    input:
        **table_inputs("baselines"),
    output:
        **figure_outputs(figure_files.OF_PEOPLE),
    log:
        "logs/plot_people.log",
    conda:
        ENVIRONMENT
    params:
        code=code("plot_people"),
    script:
        "../scripts/plot_people.py"


rule plot_term_shares:
    """Horizontal, vertical and invalid replies (Figure 2)."""
    input:
        **table_inputs("validity"),
    output:
        **figure_outputs([figure_files.TERM_SHARES], "{folder}"),
    log:
        "logs/plot_term_shares/{folder}plot.log",
    conda:
        ENVIRONMENT
    params:
        code=code("plot_term_shares"),
    script:
        "../scripts/plot_term_shares.py"


rule plot_generation:
    """The maps of the generation task (Figures 3b, 3c, S1 and S2)."""
    input:
        **table_inputs("maps", "baselines"),
    output:
        **figure_outputs(
            figure_files.OF_TASK["generation"], "{folder}", "{temperature}"
        ),
    log:
        "logs/plot_generation/{folder}t{temperature}.log",
    conda:
        ENVIRONMENT
    params:
        code=code("plot_generation"),
    script:
        "../scripts/plot_generation.py"


rule plot_rating:
    """The bars and maps of the rating task (Figures 4, 5, 6b and S3 to S5)."""
    input:
        **table_inputs("maps", "baselines", "congruence"),
    output:
        **figure_outputs(figure_files.OF_TASK["rating"], "{folder}", "{temperature}"),
    log:
        "logs/plot_rating/{folder}t{temperature}.log",
    conda:
        ENVIRONMENT
    params:
        code=code("plot_rating"),
    script:
        "../scripts/plot_rating.py"


rule plot_statistics:
    """The effects, Diff_norm against its yardsticks, and rating against angle."""
    input:
        **table_inputs("maps", "baselines", "effects", "diff_norm"),
    output:
        **figure_outputs(figure_files.OF_STATISTICS, "{folder}"),
    log:
        "logs/plot_statistics/{folder}plot.log",
    conda:
        ENVIRONMENT
    params:
        code=code("plot_statistics"),
    script:
        "../scripts/plot_statistics.py"


rule plot_next_word:
    """The probability of each term, where that is the read-out."""
    input:
        **table_inputs("maps"),
    output:
        **figure_outputs(figure_files.OF_TASK["next_word"], "{folder}", "{temperature}"),
    log:
        "logs/plot_next_word/{folder}t{temperature}.log",
    conda:
        ENVIRONMENT
    params:
        code=code("plot_next_word"),
    script:
        "../scripts/plot_next_word.py"


rule plot_conditions:
    """The stimulus sheet, and what each condition changes."""
    input:
        **table_inputs("contrasts"),
    output:
        **figure_outputs(figure_files.OF_CONDITIONS),
    log:
        "logs/plot_conditions.log",
    conda:
        ENVIRONMENT
    params:
        conditions=lambda _: plan.conditions_in_use(),
        code=code("plot_conditions"),
    script:
        "../scripts/plot_conditions.py"
