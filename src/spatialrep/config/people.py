"""The studies of people that models are compared with."""

from glob import escape, glob
from pathlib import Path
from typing import Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from spatialrep.config.settings import (
    Name,
    Settings,
    UsersFile,
    UsersPath,
    as_users_file,
    folder_of,
    is_private_output,
    unknown,
)

HAYWARD_TARR, LOGAN_SADLER = "hayward_tarr_1995", "logan_sadler_1996"
# The scale on which each study's people rated.
SHIPPED = {HAYWARD_TARR: (1.0, 7.0), LOGAN_SADLER: (1.0, 9.0)}
_CITED_AS = {HAYWARD_TARR: "Hayward & Tarr", LOGAN_SADLER: "Logan & Sadler"}
COLUMNS_OF_TRIALS = (
    *("participant", "task", "reference", "figure", "x", "y", "relation", "reply", "condition"),
    *("grid_size", "layout", "language", "scale_lowest", "scale_highest", "kind", "expected"),
    "time_elapsed",
)


def study_name(baseline: str) -> str:
    """A study of people as a reader knows it, or several that are joined by " + "."""
    return " + ".join(_CITED_AS.get(name, name) for name in baseline.split(" + "))


class Baseline(Settings):
    """A study of people, given as a `file` of maps or as its participants' `trials`.

    Without a `scale`, maps are on the paper's, and trials on that of their condition. `condition`
    is that of the maps, or of trials that name none.
    """

    name: Name
    file: UsersFile | None = None
    trials: UsersPath | None = None
    scale: tuple[float, float] | None = None
    condition: str | None = None
    primary: bool = False
    columns: dict[str, str] = {}
    least_checks_passed: float = Field(0.75, ge=0, le=1)

    @property
    def trial_files(self) -> list[str]:
        """The file that `trials` names, those in its folder, or those that match its pattern."""
        return _files_at(self.trials) if self.trials else []

    @field_validator("trials")
    @classmethod
    def _names_some_files(cls, path: str | None, info: ValidationInfo) -> str | None:
        if path is None:
            return None
        place = str(folder_of(info) / path)
        for inner in glob(f"{escape(place)}/*/"):  # noqa: PTH207
            raise ValueError(
                f"it holds the folder {Path(inner).name}. Write `{path}/**` to read the files in "
                f"that too, or `{path}/*` to leave them out"
            )
        for file in _files_at(place) or [place]:
            as_users_file(str(Path(file).absolute()) if Path(file).exists() else path, info)
        return place

    @field_validator("columns")
    @classmethod
    def _rename_known_columns(cls, columns: dict[str, str]) -> dict[str, str]:
        for name in columns.keys() - {*COLUMNS_OF_TRIALS}:
            raise ValueError(f"{unknown('column', name, COLUMNS_OF_TRIALS)}. Write ours: yours")
        if len({*columns.values()}) < len(columns):
            raise ValueError("one of your columns is named twice")
        return columns

    @field_validator("scale")
    @classmethod
    def _has_two_ends(cls, scale: tuple[float, float] | None) -> tuple[float, float] | None:
        if scale and scale[0] == scale[1]:
            raise ValueError("give the least appropriate rating and then the most, such as [1, 9]")
        return scale

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.file is None) == (self.trials is None):
            raise ValueError("give either `file`, with maps, or `trials`, with people's replies")
        if self.trials and any(end not in range(101) for end in self.scale or ()):
            raise ValueError("the `scale` of `trials` runs between whole numbers from 0 to 100")
        if self.columns and self.file:
            raise ValueError("`columns` is for `trials`; rename the columns of a `file` of maps")
        return self


def _files_at(place: str) -> list[str]:
    if Path(place).is_file():
        return [place]
    pattern = str(Path(escape(place), "*")) if Path(place).is_dir() else place
    found = map(Path, sorted(glob(pattern, recursive=True)))  # noqa: PTH207
    # Excel leaves a lock file beside an open workbook.
    files = (each for each in found if each.is_file() and not each.name.startswith("~$"))
    return [str(each) for each in files if not is_private_output(each, each.parent.parent)]
