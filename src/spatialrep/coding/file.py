"""`spatialrep code`: a file of replies in, and the same rows out with their codes."""

import sys
from pathlib import Path

import pandas as pd

from spatialrep.coding.lexicon import load_lexicon
from spatialrep.coding.table import code_replies
from spatialrep.errors import InputError
from spatialrep.reply_files import read_replies
from spatialrep.sheets.writing import writer_for
from spatialrep.study import Study


def code_file(path: Path, out: Path | None, study: Study) -> None:
    if out and out.resolve() == path.resolve():
        raise InputError(f"{out} is the file of replies itself; choose another name for the codes.")
    write = writer_for(out) if out else lambda table: table.to_csv(sys.stdout, index=False)
    sheet, trials = read_replies(path, study.known_conditions)
    coded = code_replies(trials, load_lexicon(study.coding.lexicon), study.coding.validity)
    codes = coded.drop(columns=trials.columns)
    given = pd.DataFrame({name: trials.get(name, cells) for name, cells in sheet.cells.items()})
    # A user's own `rating` or `status` may be labels to compare with.
    write(given.rename(columns={name: f"input_{name}" for name in codes}).join(codes))
