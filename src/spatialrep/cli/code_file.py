"""`spatialrep code`: a file of replies in, and the same rows out with their codes."""

from pathlib import Path

from spatialrep.config.study import Study
from spatialrep.core.errors import InputError
from spatialrep.pipeline.own_replies import code_sheet
from spatialrep.sheets.reading import read_sheet
from spatialrep.sheets.writing import write_delimited, writer_for
from spatialrep.sources.reply_files import REQUIRED


def code_file(path: Path, out: Path | None, study: Study, language: str | None = None) -> None:
    """Code a file of replies, and write the result to `out`, or else print it as CSV."""
    if out and out.resolve() == path.resolve():
        raise InputError(f"{out} is the file of replies itself; choose another name for the codes.")
    write = writer_for(out) if out else write_delimited
    write(code_sheet(read_sheet(path, REQUIRED), study, language))
