"""`spatialrep code`: a file of replies in, and the same rows out with their codes."""

from pathlib import Path

import pandas as pd

from spatialrep.analysis.doubts import warn_of_doubts
from spatialrep.coding.counts import coding_table
from spatialrep.coding.lexicon import load_lexicon
from spatialrep.coding.table import code_replies
from spatialrep.config.study import Study
from spatialrep.core.errors import InputError
from spatialrep.sheets.writing import write_delimited, writer_for
from spatialrep.sources.reply_files import read_replies


def code_file(path: Path, out: Path | None, study: Study) -> None:
    if out and out.resolve() == path.resolve():
        raise InputError(f"{out} is the file of replies itself; choose another name for the codes.")
    write = writer_for(out) if out else write_delimited
    sheet, trials = read_replies(path, study.known_conditions)
    coded = code_replies(trials, load_lexicon(study.coding.lexicon), study.coding.validity)
    codes = coded.drop(columns=trials.columns)
    own = sheet.stored_values()
    given = pd.DataFrame({name: trials.get(name, cells) for name, cells in own.items()})
    # A user's own `rating` or `status` may be labels to compare with.
    write(given.rename(columns={name: f"input_{name}" for name in codes}).join(codes))
    models = own["model"].fillna(path.name).astype(str) if "model" in own else path.name
    as_trials = coded.assign(model=models, source="replies", overridden=False, probabilities=None)
    warn_of_doubts(coding_table(as_trials))
