import random
import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import sync_playwright

from judge.report.formats.page import render
from tests.report.journals import joined, journal_of


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_context(offline=True).new_page()


@pytest.fixture
def visit(tab):
    """Open a file, and fail the test if the page fetches anything or has an error."""
    events = []
    listeners = {
        "request": lambda request: request.is_navigation_request() or events.append(request.url),
        "pageerror": lambda error: events.append(error),
        "console": lambda message: events.append(message.text),
    }
    for name, listener in listeners.items():
        tab.on(name, listener)

    def open_file(path, width=1200, scheme="light"):
        tab.set_viewport_size({"width": width, "height": 800})
        tab.emulate_media(color_scheme=scheme)
        tab.goto(path.as_uri())
        return tab

    yield open_file
    for name, listener in listeners.items():
        tab.remove_listener(name, listener)
    assert events == []


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """100 solutions that fail most of 1,000 long cases, each time with different words."""
    journal = journal_of({f"s{number:02}.py": "AC " + "WA " * 999 for number in range(100)})
    [problem] = journal.problems
    words = random.Random(0).randbytes(3000).hex("<", 8)
    cases = tuple(
        replace(case, input=words[number:][:2000], expected=words[number + 1000 :][:2000])
        for number, case in enumerate(problem.cases)
    )
    results = tuple(
        replace(result, message=f"why {number}", actual=f"{number} {words[:200]}", time_ms=number)
        for number, result in enumerate(journal.results)
    )
    path = tmp_path_factory.mktemp("large") / "report.html"
    page = render(replace(journal, problems=(replace(problem, cases=cases),), results=results))
    path.write_text(page, encoding="utf-8")
    return path


def texts(dialog):
    labels, values = (dialog.locator(tag).all_text_contents() for tag in ("dt", "dd"))
    return dict(zip(labels, values, strict=True))


def test_it_opens_on_what_went_wrong(judged, visit):
    page = visit(judged.reports / "report.html")
    assert page.inner_text("h1") == "7 of 13 solutions did not do as expected"
    first = page.locator("main section").first.locator(".account").first
    assert first.bounding_box()["y"] < 400
    assert "double/bob.py" in first.inner_text() and "thinking about 2" in first.inner_text()


def test_a_problem_has_its_statement_ranking_grid_and_plot(judged, visit):
    problem = visit(judged.reports / "report.html").locator("#problem-double")
    assert problem.locator(".statement strong").text_content() == "twice"
    names = [text.split()[0] for text in problem.locator(".ranking .name").all_inner_texts()]
    assert names[3:] == ["bob.py", "cy.py", "wrong_answer/squares.py", "dee.py"]
    row = problem.locator(".grid tr", has_text="cy.py")
    assert row.locator("button").all_inner_texts() == ["AC", "AC", "RE", "RE"]
    strip = problem.locator(".plot svg").first
    dots, limit = (strip.locator(part).bounding_box()["x"] for part in (".dots", ".limit"))
    assert dots < limit and problem.locator(".axis .limit").inner_text() == "limit 2 s"


def test_a_cell_opens_to_its_account(judged, visit):
    page = visit(judged.reports / "report.html")
    dialog = page.locator("dialog")
    page.get_by_title("bob.py on open/two [*]").click()
    shown = texts(dialog)
    assert (shown["expected"], shown["actual"], shown["printed"]) == (
        "4",
        "5",
        "thinking about 2\n",
    )
    page.keyboard.press("Escape")
    page.get_by_title("cy.py on open/three").click()
    assert "raise ValueError(n)" in texts(dialog)["traceback"] and "3" in texts(dialog)["input"]
    dialog.get_by_text("Close").click()
    page.get_by_title("cy.py on secret/big").click()
    assert set(texts(dialog)) == {"message", "note"}


def test_users_text_stays_text(judged, visit):
    page = visit(judged.reports / "report.html")
    page.locator("#problem-echo .grid button.RE").click()
    assert texts(page.locator("dialog"))["printed"].startswith("</script><script>document.title")
    assert page.inner_text("#problem-double h3") == "Doubling <b>numbers</b>"
    assert "[image: a chart]" in page.locator(".statement").text_content()
    assert (page.locator("script").count(), page.locator("img, a, b").count()) == (2, 0)


def test_it_fits_a_phone_and_follows_dark_mode(judged, visit):
    brightness = "getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]"
    assert int(visit(judged.reports / "report.html").evaluate(brightness)) > 200
    page = visit(judged.reports / "report.html", width=360, scheme="dark")
    assert int(page.evaluate(brightness)) < 50
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_large_run_stays_under_5_mb(large):
    assert large.stat().st_size < 5_000_000


def test_a_large_run_is_drawn_a_page_at_a_time(large, visit):
    page = visit(large)
    assert page.locator(".grid button").count() == 25 * 100
    page.locator(".pager", has_text="Solutions 1").get_by_text("Next").click()
    page.get_by_label("only those that fail").check()
    page.locator(".grid button").first.click()
    assert texts(page.locator("dialog"))["message"] == "why 25001"
    page.keyboard.press("Escape")
    page.locator(".pager", has_text="of 999").get_by_text("Next").click()
    page.locator(".grid button").last.click()
    assert "Some details are left out" in page.inner_text("dialog")


def test_many_problems_are_drawn_as_they_are_opened(visit, tmp_path):
    run = joined(*(journal_of({"a.py": "AC -"}, f"p{number}") for number in range(50)))
    (tmp_path / "report.html").write_text(render(run), encoding="utf-8")
    page = visit(tmp_path / "report.html")
    assert page.locator(".grid").count() == 0
    page.click("#problem-p7 summary")
    assert page.inner_text("#problem-p7 .grid button") == "AC"
