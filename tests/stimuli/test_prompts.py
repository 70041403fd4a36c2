from designs import STUDY

from spatialrep.stimuli.prompts import build_prompts


def test_the_papers_prompts_are_sent_exactly():
    prompts = build_prompts({"paper": STUDY.condition("paper")}, repeats=1)
    assert prompts["task"].value_counts().to_dict() == {"generation": 240, "rating": 384}
    assert prompts["prompt"].is_unique
    cell = prompts.query("figure == 'ring' and x == 2 and y == 3")
    scene = (
        "On a 7*7 grid, the bottom left corner is [1,1], while the top right corner is [7,7]. "
        "The ring is at [2,3], while the computer is at [4,4]. "
    )
    assert cell.query("task == 'generation'")["prompt"].item() == scene + (
        "So, the ring is [relation] the computer. Please give appropriate spatial prepositions to "
        "replace the [relation]. Avoid using compass directions, a clock face, or the degree of "
        "angle."
    )
    assert cell.query("relation == 'right'")["prompt"].item() == scene + (
        "Please rate the appropriateness of the following statement on a scale of 1 to 7, where 1 "
        "is the least appropriate and 7 is the most appropriate. The Statement is: The ring is "
        "right the computer."
    )
