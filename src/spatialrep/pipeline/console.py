"""Keep Snakemake's account of each job, with all of its paths, off the terminal."""

import logging

HIDDEN_EVENTS = ("job_info", "job_started", "job_finished")
HIDDEN_TEXTS = ("Select jobs to execute", "DAG of jobs will")


def show_only_progress(logger: logging.Logger) -> None:
    """Limit the terminal to errors, warnings and finished steps. The log file keeps the rest."""
    for handler in logger.handlers:
        if not isinstance(handler, logging.FileHandler):
            handler.addFilter(_is_news)


def _is_news(record: logging.LogRecord) -> bool:
    event = str(getattr(record, "event", ""))
    return event not in HIDDEN_EVENTS and not str(record.msg).startswith(HIDDEN_TEXTS)
