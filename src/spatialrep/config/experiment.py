"""The settings of the experiment that people take in a browser."""

from pydantic import Field

from spatialrep.config.settings import Settings, UsersPath


class Experiment(Settings):
    """`consent` and `instructions` are Markdown files. `trials` is each participant's share."""

    consent: UsersPath | None = None
    instructions: UsersPath | None = None
    trials: int = Field(96, ge=1)
    practice: int = Field(3, ge=0, le=20)
    checks: int = Field(4, ge=0, le=20)
    completion_url: str | None = Field(None, pattern=r"^https?://\S+$", exclude=True)
    words: dict[str, str] = {}
