CAPTION_FILES = sorted(CAPTIONS.glob("*.rst"))
TYPESET = [
    "table1_validity",
    "table2_diff_norm_horizontal",
    "table3_diff_norm_vertical",
    "effects",
]


rule typeset_tables:
    """Tables 1 to 3 and the effects in the paper's layout, as LaTeX and Markdown."""
    input:
        **table_inputs("validity", "diff_norm", "effects"),
    output:
        expand("results/tables/{name}.{suffix}", name=TYPESET, suffix=["tex", "md"]),
    log:
        "logs/typeset_tables.log",
    conda:
        ENVIRONMENT
    params:
        code=code("typeset_tables"),
    script:
        "../scripts/typeset_tables.py"


rule write_report:
    """The whole study in one page."""
    input:
        tables=table_inputs(*TABLES).values(),
        trials="results/trials.parquet",
        figures=figures,
        captions=CAPTION_FILES,
    output:
        "results/report.html",
    log:
        "logs/write_report.log",
    conda:
        ENVIRONMENT
    params:
        settings=lambda _: study.model_dump(mode="json", exclude_none=True),
        contents=contents(*CAPTION_FILES),
        code=code("write_report"),
    script:
        "../scripts/write_report.py"
