"""The report in headless Chromium."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

CHROMIUM = (
    shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
)
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


@contextmanager
def opened(path, width=1280, height=800):
    """The page, and a list that gathers its errors and its requests for anything but itself."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = browser.new_page(viewport={"width": width, "height": height}, offline=True)
        problems = []
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda line: line.type == "error" and problems.append(line.text))
        page.on("request", lambda r: r.url == path.as_uri() or problems.append(r.url))
        page.goto(path.as_uri())
        yield page, problems
        browser.close()


def click_cell(page, x, y, size=7):
    """By its place on the screen: x from the left, y from the bottom."""
    area = page.locator("#model-map .nsewdrag")
    area.scroll_into_view_if_needed()
    box = area.bounding_box()
    across, down = (x - 0.5) / size, 1 - (y - 0.5) / size
    page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])
    page.wait_for_selector(f"#replies h3:has-text('[{x},{y}]')")
