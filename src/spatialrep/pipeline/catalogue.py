"""Every table and figure of a study. The rules, captions and report take them from here."""

from spatialrep.pipeline.entries import PARTICIPANTS, Entry, File, Plot, Step, Table, Typeset

# Worked out by whichever step needs them, and never written.
INTERMEDIATES = (
    Entry(
        "participants",
        "pipeline.baselines:reviewed",
        ("coded_people", "coding_of_people", "model_names"),
    ),
    Entry("studies_of_people", "analysis.studies:studies_of", ("baselines", "participants")),
    # A figure needs only people's maps, and would wait for their single replies.
    Entry("maps_of_people", "analysis.studies:studies_of", ("baselines",)),
    Entry("drawn_people", "analysis.studies:choose_people", ("maps_of_people", "primary_names")),
    Entry(
        "primary_people", "analysis.studies:choose_people", ("studies_of_people", "primary_names")
    ),
    Entry("templates_of_people", "analysis.templates:of_people", ("templates",)),
    Entry("testable_maps", "analysis.doubts:testable_maps", ("maps", "paraphrase_maps", "coding")),
    Entry("published_maps", "sources.published:read_maps", ("paper_maps_file", "published_models")),
    Entry("printed_tables", "sheets.tables:read_table", ("paper_tables_file",)),
)

_BASELINES = (
    File(
        "coded_people",
        "pipeline.baselines:code_participants",
        ("baseline_entries", "conditions_of_people", "coding_of_people"),
        title="Participants' replies",
        caption="The coded replies of the baselines that have participants.",
        path=PARTICIPANTS,
    ),
    Table(
        "baselines",
        "pipeline.baselines:baselines_table",
        ("baseline_entries", "participants"),
        title="People's maps",
        caption="People's maps, with ratings on the same scale as the models'.",
        is_listed=False,
    ),
)
_SUMMARIES = (
    Table(
        "maps",
        "analysis.measures:study_maps",
        ("trials", "published_maps", "model_names"),
        title="Maps",
        caption="Every map, with a row for each cell.",
        is_listed=False,
    ),
    Table(
        "paraphrase_maps",
        "analysis.measures:paraphrase_maps",
        ("trials",),
        title="Maps of each paraphrase",
        caption="The maps of each paraphrase, in the conditions that have several.",
        is_listed=False,
    ),
    Table(
        "validity",
        "analysis.validity:validity_table",
        ("maps",),
        title="Valid descriptions",
        caption="The share of descriptions that are valid, with its 95% interval (Table 1).",
    ),
    Table(
        "congruence",
        "analysis.congruence:congruence_table",
        ("maps",),
        title="Congruent and incongruent ratings",
        caption="The means and standard errors of Figure 4.",
    ),
    Table(
        "coding",
        "coding.counts:coding_table",
        ("trials",),
        title="What became of the replies",
        caption="How many replies got each status, how many are doubtful or off the scale, and "
        "validity under each rule.",
    ),
    Table(
        "agreement",
        "coding.review.agreement:agreement_table",
        ("trials", "coding_settings", "baseline_entries"),
        title="Agreement with a reader",
        caption="Agreement between a reader and the coder on the random sample of the review "
        "sheet. It is empty until a sheet is filled in.",
    ),
    Table(
        "usage",
        "analysis.usage:usage_table",
        ("trials",),
        title="Requests, tokens and cost",
        caption="The requests behind each group, with tokens, cost and model versions. A request "
        "that two groups share counts for the first.",
    ),
)
_STATISTICS = (
    Table(
        "likeness",
        "analysis.likeness:likeness_table",
        ("testable_maps", "primary_people", "seed"),
        title="Likeness to people",
        caption="Four scores of how like people's a group's maps are, with 95% intervals and "
        "ranks. People's own maps score 1, and any flat map 0.",
    ),
    Table(
        "comparisons",
        "analysis.comparisons:comparisons_table",
        ("testable_maps", "primary_people", "margins"),
        title="Models compared",
        caption="Each model minus each other one, in the scores and the effects, paired by cell "
        "and corrected for the number of pairs.",
    ),
    Table(
        "diff_norm",
        "analysis.distance:diff_norm_table",
        ("maps", "studies_of_people", "seed"),
        title="Every distance from people",
        caption="The distance and the correlation between a model's map and people's (Tables 2 "
        "and 3). A lower distance is closer. Beside it, on the same cells, are the distances of a "
        "flat map, a guesser, an ideal geometric rule, and people who are sampled as few times.",
    ),
    Table(
        "effects",
        "analysis.findings:effects_table",
        ("testable_maps", "primary_people", "names_in_paper", "margins"),
        title="Effects",
        caption="Each effect's estimate, 95% interval and verdict, with the cell as the unit. "
        "People's value is given where there is one.",
    ),
    Table(
        "contrasts",
        "analysis.contrasts:contrasts_table",
        ("testable_maps", "margins", "named_contrasts", "conditions_in_use"),
        title="Contrasts between conditions",
        caption="What each condition changes from the paper's prompts, and each named contrast, "
        "for the same model and temperature, paired by cell.",
    ),
    Table(
        "paraphrases",
        "analysis.paraphrases:paraphrases_table",
        ("testable_maps", "primary_people"),
        title="Each paraphrase",
        caption="Each score and effect under each wording of a condition that has several.",
    ),
    Table(
        "grid_reading",
        "analysis.grid_reading:grid_reading_table",
        ("testable_maps",),
        title="How the grid was read",
        caption="Congruence under each way of reading the coordinates, and whether one of them "
        "fits better than the others.",
    ),
    Table(
        "templates",
        "analysis.templates:templates_table",
        ("maps", "studies_of_people"),
        title="Fitted templates",
        caption="The spatial template that best fits the ratings of each group and each study of "
        "people. A parameter is empty if noise could give the fit, or the cells cannot settle it.",
    ),
    Table(
        "people",
        "analysis.people:people_table",
        ("studies_of_people", "seed"),
        title="People's effects",
        caption="The effects in each study of people, with 95% intervals, and the split-half "
        "reliability of those that have participants.",
    ),
    Table(
        "paper_check",
        "analysis.paper_check:check_against_paper",
        ("printed_tables", "validity", "diff_norm", "names_in_paper"),
        title="Check against the paper",
        caption="Each number in the paper's Tables 1 to 3 beside the one computed from its maps. "
        "Where the paper prints no map, there is none.",
    ),
    Typeset(
        "table1_validity",
        "report.layout:validity_layout",
        ("validity", "maps"),
        title="Table 1: valid descriptions",
        caption="The paper's Table 1, for every model.",
    ),
    Typeset(
        "table2_diff_norm_horizontal",
        "report.layout:horizontal_distance_layout",
        ("diff_norm",),
        title="Table 2: distance from people, horizontal terms",
        caption="The paper's Table 2, for every model.",
    ),
    Typeset(
        "table3_diff_norm_vertical",
        "report.layout:vertical_distance_layout",
        ("diff_norm",),
        title="Table 3: distance from people, vertical terms",
        caption="The paper's Table 3, for every model.",
    ),
    Typeset(
        "likeness",
        "report.layout:likeness_layout",
        ("likeness",),
        title="Likeness to people by temperature",
        caption="The scores of likeness to people, in the layout of the paper's tables.",
    ),
    Typeset(
        "effects",
        "report.layout:effects_layout",
        ("effects",),
        title="Effects by temperature",
        caption="The effects in the layout of the paper's tables.",
    ),
)
_DESIGN = (
    Plot(
        "fig1_grid",
        "plots.people:plot_grid",
        (),
        title="The grid",
        caption="The grid, with the reference object in its centre and the figure object in one "
        "of the other cells (the paper's Figure 1).",
    ),
    Plot(
        "fig3a_human_first_term",
        "plots.people:plot_human_first_term",
        ("drawn_people",),
        title="People's first terms",
        caption="The share of people whose first term is horizontal, or vertical (Figure 3a).",
        measures=("first_term",),
    ),
    Plot(
        "fig6a_human_axis_ratings",
        "plots.people:plot_human_axis_ratings",
        ("drawn_people",),
        title="People's ratings",
        caption="People's ratings of the relation that is true in each half of the grid "
        "(Figure 6a).",
        measures=("axis_rating",),
    ),
    Plot(
        "stimuli",
        "plots.stimuli:plot_stimuli",
        ("conditions_in_use",),
        title="Stimuli",
        caption="One example of what a model is shown under each condition.",
    ),
)
_FINDINGS = (
    Plot(
        "likeness",
        "plots.likeness:plot_likeness",
        ("likeness",),
        title="Likeness to people",
        caption="The models in order of their likeness to people, with 95% intervals, beside the "
        "scores of a flat map, a geometric rule and people themselves.",
        each="condition",
    ),
    Plot(
        "fig2_term_shares",
        "plots.bars:plot_term_shares",
        ("validity",),
        title="Kinds of first term",
        caption="How often a description is valid and starts with a horizontal or a vertical term "
        "(Figure 2).",
        each="condition",
        task="generation",
    ),
    Plot(
        "effects",
        "plots.dots:plot_effects",
        ("effects",),
        title="Effects",
        caption="Each effect's estimate, 95% interval and verdict, with the cell as the unit. "
        "People's value is given where there is one.",
        each="condition",
    ),
    Plot(
        "paraphrases",
        "plots.paraphrases:plot_paraphrases",
        ("paraphrases", "effects", "likeness"),
        title="Each paraphrase",
        caption="Each score and effect under each wording, beside the pooled estimate.",
        each="condition",
        task="paraphrases",
    ),
    Plot(
        "yardsticks",
        "plots.dots:plot_yardsticks",
        ("diff_norm", "drawn_people"),
        title="Distance from people",
        caption="Each model's distance from people, beside the distances that a flat map, a "
        "guesser, an ideal responder and people themselves would have. Lower is closer.",
        each="condition",
    ),
    Plot(
        "rating_by_angle",
        "plots.angles:plot_rating_by_angle",
        ("maps", "templates", "drawn_people", "templates_of_people"),
        title="Rating by angle",
        caption="Mean rating against the angle between the cell and the relation's axis, each "
        "model over people, with its fitted template.",
        each="condition",
    ),
    Plot(
        "contrasts",
        "plots.dots:plot_contrasts",
        ("contrasts",),
        title="Contrasts between conditions",
        caption="What each condition changes from the paper's prompts, and each named contrast, "
        "for the same model and temperature, paired by cell.",
    ),
)
_MAPS = (
    Plot(
        "fig3b_first_term",
        "plots.model_maps:plot_first_term",
        ("maps", "drawn_people"),
        title="First terms",
        caption="The share of all replies that are valid and start with a horizontal, or a "
        "vertical, term (Figures 3b and S1).",
        each="temperature",
        task="generation",
        measures=("first_term",),
    ),
    Plot(
        "fig3c_any_term",
        "plots.model_maps:plot_any_term",
        ("maps", "drawn_people"),
        title="Any term",
        caption="The share of all replies, valid or not, whose answer has a horizontal, or a "
        "vertical, term (Figures 3c and S2).",
        each="temperature",
        task="generation",
        measures=("any_term",),
    ),
    Plot(
        "correct",
        "plots.model_maps:plot_correct",
        ("maps",),
        title="True descriptions",
        caption="The share of descriptions that are true of the cell. The paper does not check "
        "this.",
        each="temperature",
        task="generation",
        measures=("correct",),
    ),
    Plot(
        "first_term_minus_people",
        "plots.model_maps:plot_first_term_minus_people",
        ("maps", "drawn_people"),
        title="First terms minus people's",
        caption="Each model's first-term maps minus people's.",
        each="temperature",
        task="generation",
        measures=("first_term",),
        is_minus_people=True,
    ),
    Plot(
        "fig4_congruence",
        "plots.bars:plot_congruence",
        ("congruence",),
        title="Congruence",
        caption="Mean ratings of a relation where it is true, and where another relation is true. "
        "Error bars are standard errors over 4 and 12 means (Figures 4 and S3).",
        each="temperature",
        task="rating",
    ),
    Plot(
        "fig5_ratings",
        "plots.model_maps:plot_ratings",
        ("maps", "drawn_people"),
        title="Ratings",
        caption="The mean rating of each relation in each cell, on one colour scale (Figures 5 "
        "and S4).",
        each="temperature",
        task="rating",
        measures=("mean_rating",),
    ),
    Plot(
        "fig6b_axis_ratings",
        "plots.model_maps:plot_axis_ratings",
        ("maps", "drawn_people"),
        title="Ratings along each axis",
        caption="Ratings along each axis: the paper's mean of opposite relations, and the map "
        "built like people's (Figures 6b and S5).",
        each="temperature",
        task="rating",
        measures=("mean_of_opposites", "axis_rating"),
    ),
    Plot(
        "ratings_minus_people",
        "plots.model_maps:plot_ratings_minus_people",
        ("maps", "drawn_people"),
        title="Ratings minus people's",
        caption="Each model's ratings minus people's, rescaled to the same scale.",
        each="temperature",
        task="rating",
        measures=("mean_rating",),
        is_minus_people=True,
    ),
    Plot(
        "term_probabilities",
        "plots.model_maps:plot_term_probabilities",
        ("maps",),
        title="The next word",
        caption="The probability of each term as the sentence's next word, and of all other words "
        "together.",
        each="temperature",
        task="next_word",
        measures=("term_probability", "outside_probability"),
    ),
)

_METHODS = (
    File(
        "methods",
        "report.methods:methods_of",
        ("study", "trials", "agreement", "drawn_people", "people", "participants"),
        title="Methods",
        caption="A Methods section for a manuscript, from the study's own settings and tables.",
        path="results/methods.md",
    ),
)

# Earlier steps start first, so the longest chain of them leads.
STEPS = (
    Step("read_baselines", _BASELINES),
    Step("build_maps", _SUMMARIES),
    Step("compute_statistics", _STATISTICS),
    Step("plot_statistics", _FINDINGS),
    Step("plot_maps", _MAPS, has_job_per_condition=True),
    Step("plot_design", _DESIGN),
    Step("write_methods", _METHODS),
)
OUTPUTS = tuple(output for step in STEPS for output in step.outputs)
TABLES = {output.name: output for output in OUTPUTS if isinstance(output, Table)}
STORED = TABLES | {output.name: output for output in OUTPUTS if isinstance(output, File)}
# What an entry may need, besides the trials and the plan.
INGREDIENTS: dict[str, Entry] = {**STORED, **{entry.name: entry for entry in INTERMEDIATES}}
