"""The report in a real browser. Apart from GPT-4's maps, every model here is simulated."""

import shutil
import subprocess

import pandas as pd
import pytest
from browser import CHROMIUM, cell, chromium, opened, swipe_up
from playwright.sync_api import expect
from responders import truthful_replies
from study_folder import StudyFolder

LONG = r"a_b&<i>50%</i>{$#~^\|}/A_Very_Long_Name_72B_Instruct_v0_31x"
ARABIC = "نموذج 30B"
HOSTILE = '😀 </script><script>window.ran = 1</script><img src="x"> The ring is above the computer.'
PHONE = {"width": 390, "has_touch": True, "is_mobile": True}

# One worker takes them all, so that their fixture is built once.
pytestmark = [
    pytest.mark.xdist_group("page"),
    pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed"),
]


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    study = StudyFolder(tmp_path_factory.mktemp("page"))
    replies = truthful_replies(repeats=1).assign(temperature=0)
    is_marked = replies.eval("task == 'generation' and figure == 'ring' and x == 2 and y == 6")
    replies.assign(reply=replies["reply"].mask(is_marked, HOSTILE)).to_csv(study.path / "whole.csv")
    upper = replies.assign(reply=replies["reply"].mask(is_marked, "الخاتم فوق")).query("y > 4")
    # One of eight names the horizontal: 0.125, which Python rounds down and JavaScript up.
    more = replies[is_marked].iloc[[0, 0, 0]].assign(reply=["left", "above", "above"])
    pd.concat([upper, more]).to_csv(study.path / "part.csv")
    study.configure(
        {"name": "GPT-4", "published": "wu_deng_2025", "temperatures": [0, 0.5]},
        {"name": LONG, "replies": "whole.csv"},
        {"name": ARABIC, "replies": "part.csv"},
    )
    maps = [f"{name}_t{t}" for name in ("fig5_ratings", "ratings_minus_people") for t in (0, 0.5)]
    study.build(plots=["fig1_grid", *maps])
    return study


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def report(study, browser):
    address = (study.path / "results/report.html").as_uri()
    return lambda view=address, **options: opened(browser, view, **options)


def text(page, selector):
    return " ".join(page.inner_text(selector).split())


def view(page):
    return [text(page, part) for part in ("#a-map", "#b-map", "#values", "#a-replies")] + [
        menu.input_value() for menu in page.locator("select").all()
    ]


def test_the_answer_and_the_claims_need_no_script(report):
    with report(java_script_enabled=False) as page:
        assert text(page, "#answer").startswith(f"{LONG} is the most like people, with an overall")
        assert text(page, "#ranking tbody tr:nth-child(2)") == "2 GPT-4† ≤ 0.54 0.41 to 0.67"
        assert "coverage 43.75%" in text(page, "#ranking tbody tr:nth-child(3)")
        claims = text(page, "#claims figure")
        assert "Its descriptions cover only 21 of 48 cells" in claims
        assert "The wording may be the cause" in claims
        assert "3 of those agree to the printed digit" in text(page, "#check")
        assert text(page, "#cost") == "What the replies cost is unknown."
        assert "absent" not in page.locator(".cards .tag").all_text_contents()


def test_the_first_screen_has_peoples_maps_beside_the_leaders(report):
    with report() as page:
        assert page.locator("#leader b").all_text_contents() == ["People", LONG] * 2
        maps = [each.bounding_box() for each in page.locator("#leader .map").all()]
        assert len(maps) == 12 and all(box["y"] + box["height"] < 800 for box in maps)


def test_a_cell_shows_its_values_and_its_replies_as_text(report):
    with report() as page:
        page.select_option("#a-measure", "First term: vertical")
        page.select_option("#b-model", ARABIC)
        page.select_option("#b-measure", "First term: horizontal")
        cell(page, 2, 6).click()
        assert text(page, "#values") == (
            f"Cell [2,6]. {LONG}: 1.00 (from 5 replies). {ARABIC}: 0.12 (from 8 replies). "
            "Difference: 0.88."
        )
        replies = page.locator("#a-replies article .quoted").all_inner_texts()
        assert replies[:2] == [HOSTILE, "The fish is above the apple."]
        assert page.locator("#a-replies mark").first.inner_text() == "above the computer"
        assert page.evaluate("window.ran") is None
        assert cell(page, 2, 2, "b-map").text_content() == "[2,2]: no value"
        for selector in ("#b-replies article .quoted", "#b-map bdi", "#ranking tr:last-child bdi"):
            assert page.locator(selector).first.evaluate("each => each.matches(':dir(rtl)')")


def test_a_view_survives_back_a_reload_another_window_and_another_model(report, study):
    with report() as page:
        page.select_option("#a-model", "GPT-4")
        page.select_option("#a-temperature", "0.5")
        page.select_option("#a-measure", "Rating: right")
        cell(page, 6, 4).click()
        chosen = view(page)
        assert chosen[0].startswith("GPT-4, “paper”, temperature 0.5 Rating: right")

        page.select_option("#a-model", LONG)
        assert view(page) != chosen
        page.select_option("#a-model", "GPT-4")
        assert view(page) == chosen

        page.click("nav [href='#tables']")
        page.wait_for_url("**/*a-model=GPT-4*")
        address = page.url
        page.goto("about:blank")
        page.go_back()
        assert view(page) == chosen
        page.reload()
        assert view(page) == chosen
    with report(address) as page:
        assert view(page) == chosen


def test_a_phone_shows_the_numbers_takes_a_tap_and_scrolls_on_a_map(report):
    with report(**PHONE) as page:
        page.click("summary:text('Table 1: valid descriptions')")
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        for selector in ("#ranking tbody .number b", "td:text('91.25%')"):
            box = page.locator(selector).first.bounding_box()
            assert box["x"] + box["width"] < 390

        cell(page, 6, 2).tap()
        replies = page.locator("#a-replies article .quoted")
        expect(replies).to_have_count(2)
        assert replies.all_inner_texts() == ["Rating: 1"] * 2
        cell(page, 4, 3).scroll_into_view_if_needed()
        before = page.evaluate("scrollY")
        swipe_up(cell(page, 4, 3))
        page.wait_for_function(f"() => scrollY > {before} + 50")


def test_a_dark_scheme_is_dark(report):
    with report(color_scheme="dark") as page:
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/g)")
        assert max(map(int, colour)) < 40


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="Poppler is not installed")
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_print_has_every_column_and_caption(report, study, paper):
    with report() as page:
        page.pdf(path=study.path / "report.pdf", format=paper)
        # Printing drew the maps that were folded away: people's and GPT-4's four, and so on.
        expect(page.locator("#figures .map")).to_have_count((4 + 2) * 4 + (3 + 1) * 4)
        expect(page.locator("details[open]")).to_have_count(0)
    printed = subprocess.check_output(
        ["pdftotext", "-raw", study.path / "report.pdf", "-"], text=True
    )
    words = printed.split()
    distances = study.table("diff_norm")
    # The widest table's first and last numbers.
    for number in distances[["diff_norm", "between_studies"]].stack().dropna():
        assert f"{number:.3f}" in words
    assert "The mean rating of each relation in each cell" in " ".join(words)
