"""What a user should know about the replies of one model at one temperature."""

from collections.abc import Iterator, Sequence

import pandas as pd

from spatialrep.core.finish import is_blocked, is_cut_off
from spatialrep.core.probabilities import LEAST_IN_OPTIONS, OUTSIDE, as_columns
from spatialrep.querying.records import Reply, Request

MANY_CUT_OFF = 0.1


def cautions(
    table: pd.DataFrame, requests: Sequence[Request], replies: Sequence[Reply]
) -> Iterator[str]:
    """The three hold the same trials, in the same order."""
    is_text = table["readout"] == "text"
    endings = table.loc[is_text, "finish_reason"]
    if (cut_off := sum(map(is_cut_off, endings))) > MANY_CUT_OFF * len(endings):
        yield (
            f"{cut_off / len(endings):.0%} of the replies were cut off at the token limit. If they "
            "lack an answer, raise `max_tokens` in the model's `params`, which asks every trial "
            "again."
        )
    if blocked := sum(map(is_blocked, table["finish_reason"])):
        yield (
            f"the provider's content filter or a refusal stopped {blocked} of {len(table)} trials. "
            "Those without an answer count as `refused`."
        )
    if not is_text.all():
        in_options = 1 - as_columns(table.loc[~is_text, "probabilities"])[OUTSIDE]
        if empty := (in_options < LEAST_IN_OPTIONS).sum():
            yield (
                f"in {empty} of {len(in_options)} trials the options hold under "
                f"{LEAST_IN_OPTIONS:.0%} of the probability, so there is no answer. If the model "
                "starts by thinking, turn that off."
            )
    if 0 < (undated := table["prompt_date"].isna().sum()) < len(table):
        yield (
            f"{undated} of {len(table)} cached replies are from before the date in this model's "
            "chat template was pinned, so their prompts named the day on which they were asked."
        )
    shared = {
        request.key
        for request, reply, is_sampled in zip(requests, replies, is_text, strict=True)
        if is_sampled and reply.seed is None and _draws_on_a_providers_seed(request)
    }
    if len(shared) > 1:
        yield (
            f"{len(shared)} cached replies were sampled with a seed that they shared, so they may "
            "be far more alike than the model's own. To ask them again, each with a seed of its "
            "own, raise `seed` in the model's `params` by 1000."
        )


def _draws_on_a_providers_seed(request: Request) -> bool:
    is_greedy = request.sampling.get("temperature") == 0
    return request.seed is not None and request.endpoint != "local" and not is_greedy
