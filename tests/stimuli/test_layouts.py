"""How a layout is shown, and which are refused."""

import numpy as np
import pytest
from designs import API, prompts_of
from PIL import Image

from spatialrep.config.models import ApiModel
from spatialrep.config.study import load_study
from spatialrep.core.errors import InputError
from spatialrep.pipeline.preflight import check_models
from spatialrep.querying.requests import build_requests
from spatialrep.stimuli import images
from spatialrep.stimuli.prompts import list_trials

LAYOUT = {"reference": [[2, 3], [3, 3]], "top": "left", "others": {"cup": [6, 6]}}
TURNED = "The computer is turned, so that its top points to the left."
ONE_PAIR = {"generation_pairs": [["computer", "ring"]], "rating_pairs": []}


def first(name, **settings):
    return prompts_of(name, **{"layout": LAYOUT} | settings).iloc[0]


def study_with(**condition):
    return load_study({"models": [API], "conditions": ["c"], "custom_conditions": {"c": condition}})


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("paper", f"the computer is at [2,3] and [3,3]. {TURNED} The cup is at [6,6]. So,"),
        (
            "named_axes",
            f"column 2, row 3 and column 3, row 3. {TURNED} The cup is at column 6, row 6.",
        ),
        ("text_grid", ". . . . . A .\n" + ". . . . . . .\n" * 2 + ". X X . . . ."),
        ("text_grid", f"{TURNED} A is the cup."),
        ("picture", f"the rectangle is the computer. {TURNED} The triangle is the cup."),
        ("chinese", "电脑位于[2,3]和[3,3]。电脑被旋转了，它的顶部朝左。cup位于[6,6]。"),
        ("spanish", "apunta hacia la izquierda. Otro objeto (cup) está en [6,6]."),
    ],
)
def test_each_way_of_showing_a_scene_shows_any_layout(name, shown):
    assert shown in first(name)["prompt"]


def test_the_figure_takes_each_free_cell():
    cells = {*prompts_of("paper", layout=LAYOUT)[["x", "y"]].itertuples(index=False)}
    assert len(cells) == 46 and (4, 4) in cells and cells.isdisjoint({(2, 3), (3, 3), (6, 6)})


def test_rows_from_the_top_apply_to_every_object():
    scene = "From the top left: {figure} [{x},{y}], {reference} {reference_cells}.{turn}{others}"
    prompt = first("paper", scene=scene, origin="top_left")["prompt"]
    assert "ring [1,1], computer [2,5] and [3,5]." in prompt and "cup is at [6,2]" in prompt


def test_the_picture_joins_the_reference_and_marks_its_top():
    def is_black(top):
        return (
            np.array(images.open_image(first("picture", layout=LAYOUT | {"top": top})["image"]))[
                ..., 0
            ]
            == 0
        )

    upright, turned = is_black("up"), is_black("left")
    assert upright[4 * 64 + 32, 96:160].all() and upright[64 + 40, 5 * 64 + 32]
    # An arrow's head is its wider end.
    _, columns = np.nonzero(upright & ~turned)
    assert np.median(columns) < (columns.min() + columns.max()) / 2


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ({"layout": {"reference": [[8, 1]]}}, r"\[8, 1\] is off the grid"),
        ({"layout": {"others": {"cup": [4, 4]}}}, "may not overlap"),
        ({"layout": {"reference": [[1, 1], [1, 1]]}}, "may not overlap"),
        ({"layout": {"others": {"Ring": [1, 1]}}}, "`ring` is in a pair too"),
        ({"grid_size": 6}, "no centre"),
        ({"based_on": "paraphrased", "layout": {"reference": [[2, 2]]}}, "not at {centre}"),
        ({"based_on": "completion", "layout": {"top": "down"}}, "that the reference is turned"),
        ({"based_on": "completion", "layout": {"others": {"cup": [1, 1]}}}, "where the cup is"),
        (
            {"scene": "{figure} [{x},{y}] and a {reference}.", "layout": {"reference": [[2, 3]]}},
            "does not show where the reference is",
        ),
        ({"scene": "{figure} [{x},{y}]. The {reference} is at [2,3]."}, "State its cells"),
        (
            {
                "scene": "{figure} [{x},{y}]. The {reference} is at [4,4], 2 by 3.",
                "layout": {"reference": [[2, 3]]},
            },
            "puts the reference at 4,4",
        ),
        (
            {"based_on": "distractor", "scene": "A {figure} occupies [{x},{y}] by a {reference}."},
            "where the cup is",
        ),
        (
            {
                "based_on": "turned_reference",
                "scene": "X points to the right. {figure} [{x},{y}], {reference}.",
            },
            "is turned",
        ),
        (
            {
                "scene": "Count 1 to 7. {figure} [{x},{y}], {reference}.",
                "layout": {"reference": [[1, 1], [7, 1]]},
            },
            "where the reference is",
        ),
        ({"scene": "{figure} [{x},{y}], {reference}. A red cup is at [4,6]."}, "an object at 4,6"),
        ({"based_on": ["distractor", "chinese"]}, "`others` in English"),
    ],
)
def test_a_layout_that_cannot_be_or_is_not_shown_is_refused(condition, cause):
    with pytest.raises(InputError, match=cause):
        study_with(**condition)


@pytest.mark.parametrize(
    ("scene", "layout"),
    [
        ("The {reference} is at [2,3].", {"reference": [[2, 3]]}),
        ("Counting from 0, the {reference} is at [3,3].", {"reference": [[4, 4]]}),
        (
            "The {reference} has fallen over. A cup is at [1,1].",
            {"top": "left", "others": {"cup": [1, 1]}},
        ),
        ("There is a {reference}. It has fallen over.", {"top": "left"}),
        (
            "The origin is at [1,1]. If a cat is at [4,6], it is above the {reference}.",
            {"is_described": False},
        ),
        ("The {reference} is in a corner.", {"reference": [[7, 7]], "is_described": True}),
    ],
)
def test_a_stated_layout_is_believed(scene, layout):
    condition = study_with(scene="{figure} [{x},{y}]. " + scene, layout=layout).condition("c")
    assert condition.geometry.reference == (tuple(layout.get("reference", [[4, 4]])[0]),)


@pytest.fixture
def photos(tmp_path):
    for x in range(1, 4):
        for y in range(1, 4):
            Image.new("RGBA", (8, 4), (x, y, 0, 255)).save(tmp_path / f"ring_{x}_{y}.png")
    picture = str(tmp_path / "{figure}_{x}_{y}.png")
    return study_with(based_on="picture", picture=picture, grid_size=3, **ONE_PAIR)


def test_changing_a_picture_changes_only_its_requests(photos, tmp_path):
    def keys():
        images.url_of.cache_clear()
        trials = list_trials({"c": photos.condition("c")}, 1)
        return [request.key for request in build_requests(ApiModel(**API), 0, trials)]

    before = keys()
    Image.new("RGB", (8, 4), "red").save(tmp_path / "ring_1_3.png")
    # The same pixels in another file are the same picture.
    Image.open(tmp_path / "ring_2_3.png").convert("RGB").save(tmp_path / "ring_2_3.png")
    assert [old == new for old, new in zip(before, keys(), strict=True)] == [False] + [True] * 7


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.unlink(), "No such file"),
        (lambda path: path.write_bytes(path.read_bytes()[:50]), "truncated"),
        (lambda path: Image.new("L", (1025, 1024)).save(path), "scale it down"),
    ],
)
def test_a_picture_that_cannot_be_used_is_refused_before_any_job(photos, tmp_path, spoil, cause):
    spoil(tmp_path / "ring_3_1.png")
    with pytest.raises(InputError, match=f"ring_3_1.png cannot be used: .*{cause}"):
        check_models(photos)


def test_a_photo_is_sent_upright_and_without_its_metadata(tmp_path):
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "a photographer"
    Image.new("RGB", (8, 4)).save(path := tmp_path / "photo.jpg", exif=exif)
    sent = images.open_image(images.url_of(str(path)))
    assert (sent.size, dict(sent.getexif())) == ((4, 8), {})
