"""The effects in words, and what Wu & Deng (2025) say of each."""

from typing import NamedTuple

from spatialrep.config.models import PUBLISHED_MODELS


class Claim(NamedTuple):
    title: str
    unit: str
    claim: str
    present_in: tuple[str, ...] = ()
    absent_in: tuple[str, ...] = ()


_BEST = ("GPT-4", "ZhipuAI")
_OTHERS = ("GPT-3.5-Turbo", "Qwen-Turbo", "Llama3-8B")

CLAIMS = {
    "vertical_preference": Claim(
        "Vertical preference",
        "vertical minus horizontal share",
        "present, except in Qwen-Turbo",
        (*_BEST, "GPT-3.5-Turbo", "Llama3-8B"),
        ("Qwen-Turbo",),
    ),
    "congruence": Claim(
        "Congruence",
        "rating where true minus where false",
        "present in GPT-4 and ZhipuAI only",
        _BEST,
        _OTHERS,
    ),
    "right_deficit": Claim(
        "Right deficit",
        "congruence of left minus right",
        "present in GPT-4; all models fail at right",
        ("GPT-4",),
    ),
    "axial_rating": Claim(
        "Axial effect in ratings", "rating on minus off the axis", "absent", (), PUBLISHED_MODELS
    ),
    "axial_naming": Claim("Axial effect in naming", "vertical share, steep minus shallow", "none"),
    "human_likeness_horizontal": Claim(
        "Likeness to people, horizontal",
        "correlation of first-term maps",
        "absent, judged by Diff_norm over 0.5",
        (),
        PUBLISHED_MODELS,
    ),
    "human_likeness_vertical": Claim(
        "Likeness to people, vertical",
        "correlation of first-term maps",
        "present in GPT-4 and ZhipuAI only, judged by Diff_norm under 0.5",
        _BEST,
        _OTHERS,
    ),
    "temperature_validity": Claim(
        "Temperature and validity", "change in valid share", "absent", (), PUBLISHED_MODELS
    ),
    "temperature_rating": Claim(
        "Temperature and ratings", "change in mean rating", "absent", (), PUBLISHED_MODELS
    ),
}


CONTRASTS = {
    "validity": "Valid share",
    "correct": "Correct share",
    "mean_rating": "Mean rating",
} | {name: claim.title for name, claim in CLAIMS.items()}


def paper_says(effect: str, name_in_paper: str | None) -> str | None:
    """The paper's own verdict, if this is one of its models and it gives one."""
    claim = CLAIMS[effect]
    if name_in_paper in claim.present_in:
        return "present"
    return "absent" if name_in_paper in claim.absent_in else None
