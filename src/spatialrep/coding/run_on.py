"""Find where a reply runs on to a question of the model's own, after which nothing is an answer."""

from spatialrep.coding.grammar import SYMBOL, pattern

_MAY_ASK = pattern("<turn|request|question|blank> | <statement> <numeral|link>? <colon>")
_TURN = pattern("<turn>")
# "Question 2:", "### User", "Statement:" or a line that asks as the prompt does.
_HEADED = pattern("""
    (?: <end> <dash|quote|number|stop|close>{0,3} | <stop> <quote> )
    (?: <addition>? <turn> (?: <numeral> | (?<!<step>) ) (?: <colon|break> | <stop> <!end> )
      | <article|word>? <statement> <numeral|link>? <colon>
        (?= <break|quote|article>{0,3} <object> )
      | <word|comma>{0,2} <request> )
""")
# "Task:" and "Input:" may head a new question, or only a step of the working.
_STEP_HEADING = """
    (?: <end> <dash|quote|number|stop|close>{0,3} | <stop> <quote> )
    <addition>? <step> (?: <colon|break> | <stop> <!end> )
"""
_STEP = pattern(_STEP_HEADING)
_STEP_ASKS = pattern(f"{_STEP_HEADING} <break>? <!break>{{0,80}}? <question|request>")
_STEP_PLACES = pattern(f"{_STEP_HEADING} <break>? <!break>{{0,80}}? <cell|blank>")
# A question about objects that the trial does not have cannot be an echo of the prompt.
_ABOUT_OTHERS = pattern("""
    (?: ^ | <break> ) <turn> <numeral>? <colon> <break>?
    (?= <!break|object>{0,60} <word> <link> <bare|as> <cell> ) <!break|object>{1,120}+ <break>
""")
# The objects are placed anew, and something is asked about them.
_POSED = pattern(
    "<break> <!break|cell>{0,60}+ <cell> <!break|question|blank>{0,60}+ <question|blank>"
)
_ASKED = pattern("<question> <quote>? (?: <break> | <!end>{1,3} <colon> )")


def end_of_answer(
    shape: str, answered: int | None, settled: int | None, labelled: int | None
) -> int:
    """Where the reply stops being about the question that was put to it.

    `answered` is the end of its first answer, and `settled` that of the first that is more than a
    step of the working. Before them a question is an echo of the prompt, or thinking aloud.
    `labelled` is the end of the first that is marked as the answer, after which no working is due.
    """
    if not _MAY_ASK.search(shape):
        return len(shape)
    marks = [_ABOUT_OTHERS.search(shape)] if _TURN.search(shape) else []
    if labelled is not None:
        marks.append(_STEP.search(shape, labelled))
    if answered is not None:
        marks.append(_HEADED.search(shape, answered))
    for start, asked in (
        (answered, _POSED),
        (settled, _ASKED),
        (settled, _STEP_ASKS),
        (settled, _STEP_PLACES),
    ):
        mark = None if start is None else asked.search(shape, start)
        # A reply that goes on to correct itself, or to its first final answer, was thinking aloud.
        if mark and max(shape.find(SYMBOL["final"]), shape.rfind(SYMBOL["correction"])) < mark.pos:
            marks.append(mark)
    return min((mark.start() for mark in marks if mark), default=len(shape))


def unclear_heading(shape: str, answered: int | None, labelled: int | None) -> bool:
    """Whether a heading after the first answer could open either a question or more working."""
    if answered is None or SYMBOL["step"] not in shape:
        return False
    return bool(_STEP.search(shape, answered, labelled or len(shape)))
