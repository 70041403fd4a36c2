import logging

from spatialrep.pipeline import journal


def test_a_run_ends_with_what_was_asked_spent_and_warned_of(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    journal.begin()
    log = logging.Logger("job")
    log.addHandler(journal.JournalHandler("m t=0"))
    log.info("progress")
    log.warning("WARNING: %d were cut off", 3)
    for asked, cost in (1000, 0.25), (500, 0.5), (20, None):
        log.info("asked", extra={"asked": asked, "cost_usd": cost})
    assert journal.summary(report_is_current=True).splitlines()[1:] == [
        "1,520 trials were asked, for $0.7500, apart from 20 with no known price.",
        "m t=0: WARNING: 3 were cut off",
        "The report is results/report.html.",
    ]
    journal.begin()
    assert "No model was asked" in journal.summary(report_is_current=False)
