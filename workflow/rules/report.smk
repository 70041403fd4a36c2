rule write_report:
    """The whole study in one page."""
    input:
        results=CATALOGUED,
        trials=TRIALS,
    output:
        str(journal.REPORT),
    log:
        "logs/write_report.log",
    conda:
        ENVIRONMENT
    params:
        settings=lambda _: study.model_dump(mode="json", exclude_none=True),
        code=code("write_report"),
    script:
        "../scripts/write_report.py"
