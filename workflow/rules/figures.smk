# A figure is a PNG and a PDF, in the folder of its condition. Starting a job takes as long as
# drawing two, so each rule draws its figures for all conditions and temperatures at once.

TERM_MAPS = [
    "{folder}fig3b_first_term_t{temperature}",
    "{folder}fig3c_any_term_t{temperature}",
    "{folder}correct_t{temperature}",
    "{folder}first_term_minus_people_t{temperature}",
]
NEXT_WORD_MAPS = ["{folder}term_probabilities_t{temperature}"]
RATING_MAPS = [
    "{folder}fig4_congruence_t{temperature}",
    "{folder}fig5_ratings_t{temperature}",
    "{folder}fig6b_axis_ratings_t{temperature}",
    "{folder}ratings_minus_people_t{temperature}",
]
FINDINGS = [
    "{folder}likeness",
    "{folder}effects",
    "{folder}yardsticks",
    "{folder}rating_by_angle",
]
TERM_SHARES = ["{folder}fig2_term_shares"]
PARAPHRASES = ["{folder}paraphrases"]
DESIGN = ["fig1_grid", "fig3a_human_first_term", "fig6a_human_axis_ratings", "stimuli"]


rule plot_term_maps:
    """Where each kind of term is used."""
    input:
        maps="results/tables/maps.csv",
        baselines="results/tables/baselines.csv",
    output:
        captioned(figure_files(TERM_MAPS, plan.runs, "generation")),
        captioned(figure_files(NEXT_WORD_MAPS, plan.runs, "next_word")),
    log:
        "logs/plot_term_maps.log",
    priority: -1
    conda:
        ENVIRONMENT
    params:
        primary=plain(plan.primary_names),
        code=code("plot_term_maps"),
    script:
        "../scripts/plot_term_maps.py"


rule plot_rating_maps:
    """How each relation is rated in each cell."""
    input:
        maps="results/tables/maps.csv",
        congruence="results/tables/congruence.csv",
        baselines="results/tables/baselines.csv",
    output:
        captioned(figure_files(RATING_MAPS, plan.runs, "rating")),
    log:
        "logs/plot_rating_maps.log",
    priority: -1
    conda:
        ENVIRONMENT
    params:
        primary=plain(plan.primary_names),
        code=code("plot_rating_maps"),
    script:
        "../scripts/plot_rating_maps.py"


rule plot_statistics:
    """The scores, the effects and the distances from people."""
    input:
        maps="results/tables/maps.csv",
        validity="results/tables/validity.csv",
        likeness="results/tables/likeness.csv",
        effects="results/tables/effects.csv",
        paraphrases="results/tables/paraphrases.csv",
        contrasts="results/tables/contrasts.csv",
        diff_norm="results/tables/diff_norm.csv",
        templates="results/tables/templates.csv",
        baselines="results/tables/baselines.csv",
    output:
        captioned(figure_files(FINDINGS, plan.runs)),
        captioned(figure_files(TERM_SHARES, plan.runs, "generation")),
        captioned(figure_files(PARAPHRASES, plan.runs, "paraphrases")),
        captioned(figure_files(["contrasts"], ANY_RUN)),
    log:
        "logs/plot_statistics.log",
    conda:
        ENVIRONMENT
    params:
        primary=plain(plan.primary_names),
        code=code("plot_statistics"),
    script:
        "../scripts/plot_statistics.py"


rule plot_design:
    """The grid, the stimuli and people's maps."""
    input:
        baselines="results/tables/baselines.csv",
    output:
        captioned(figure_files(DESIGN, ANY_RUN)),
    log:
        "logs/plot_design.log",
    priority: -2
    conda:
        ENVIRONMENT
    params:
        primary=plain(plan.primary_names),
        conditions=plain(plan.conditions_in_use),
        code=code("plot_design"),
    script:
        "../scripts/plot_design.py"


# A file of replies may hold other conditions and temperatures, which are known only once it is read.
# These rules draw the same figures for one of them at a time.


use rule plot_term_maps as plot_term_maps_of_file with:
    output:
        captioned(figure_files(TERM_MAPS, ANY_RUN)),
    log:
        "logs/plot_term_maps_of_file/{folder}t{temperature}.log",


use rule plot_rating_maps as plot_rating_maps_of_file with:
    output:
        captioned(figure_files(RATING_MAPS, ANY_RUN)),
    log:
        "logs/plot_rating_maps_of_file/{folder}t{temperature}.log",


use rule plot_statistics as plot_findings_of_file with:
    output:
        captioned(figure_files(FINDINGS, ANY_RUN)),
    log:
        "logs/plot_findings_of_file/{folder}all.log",


use rule plot_statistics as plot_term_shares_of_file with:
    output:
        captioned(figure_files(TERM_SHARES, ANY_RUN)),
    log:
        "logs/plot_term_shares_of_file/{folder}all.log",


use rule plot_statistics as plot_paraphrases_of_file with:
    output:
        captioned(figure_files(PARAPHRASES, ANY_RUN)),
    log:
        "logs/plot_paraphrases_of_file/{folder}all.log",
