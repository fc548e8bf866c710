import random
import re
import shutil
import subprocess
from dataclasses import replace

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from judge.journal.file import read_journal
from judge.journal.records import FileRecord
from judge.model.result import Difference, Excerpt
from judge.report.formats.page.document import render
from tests.report.journals import joined, journal_of
from tests.report.page_workspace import BOARD, CLASS, FILES, LONG_NAME
from tests.workspaces import REPOSITORY, Workspace, environment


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
    context = browser.new_context(
        offline=True, has_touch=True, permissions=["clipboard-read", "clipboard-write"]
    )
    return context.new_page()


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

    def open_file(path, address="", width=1200, scheme="light", afresh=False):
        tab.set_viewport_size({"width": width, "height": 800})
        tab.emulate_media(color_scheme=scheme)
        # Loading is most of a test's time. In the file that is open, only the address changes.
        if afresh:
            tab.goto("about:blank")
        tab.goto(path.as_uri() + (address or "#"))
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
    excerpt = Excerpt(words[:160], words[:40], words[:140], 1)
    results = tuple(
        replace(
            result,
            message=f"why {number}",
            actual=f"{number} {words[:200]}",
            cpu_ms=number,
            difference=Difference(f"line {number}", excerpt, excerpt),
        )
        for number, result in enumerate(journal.results)
    )
    solutions = tuple(
        replace(solution, files=(FileRecord(solution.name, f"{solution.name}\n{words}" * 7),))
        for solution in problem.solutions
    )
    problem = replace(problem, cases=cases, solutions=solutions)
    journal = replace(journal, problems=(problem,), results=results)
    return written(journal, tmp_path_factory.mktemp("large"))


@pytest.fixture(scope="module")
def kinds(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("kinds")).write(FILES)
    workspace.write({"console.txt": workspace.judge("run", "--format", "html", "--verbose").stdout})
    return workspace.root / "reports/report.html"


@pytest.fixture(scope="module")
def crowd(tmp_path_factory):
    """A problem with 60 solutions, and one with 250 cases of which every other fails."""
    names = {f"student{number}.py": "AC AC" if number % 2 else "AC WA" for number in range(60)}
    wide = journal_of({"a.py": "AC WA " * 125, "b.py": "AC - " * 125}, "wide")
    wide = replace(wide, problems=(replace(wide.problems[0], statement="The task."),))
    return written(joined(journal_of(names, "class"), wide), tmp_path_factory.mktemp("crowd"))


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("course")).write(CLASS)
    workspace.judge("run", "--format", "html,feedback")
    return workspace.root / "reports/report.html"


def written(journal, folder):
    (folder / "report.html").write_text(render(journal), encoding="utf-8")
    return folder / "report.html"


def place(problem, solution, case):
    return f"#problem={problem}&solution={solution}&case={case}"


def names(page, problem):
    return page.locator(f"#problem-{problem} .ranking .name a").all_text_contents()


def escape(page):
    page.keyboard.press("Escape")
    expect(page).not_to_have_url(re.compile("solution="))


def texts(dialog):
    labels, values = (dialog.locator(tag).all_text_contents() for tag in ("dt", "dd"))
    return dict(zip(labels, values, strict=True))


def test_it_opens_on_what_went_wrong(judged, visit):
    page = visit(judged.reports / "report.html")
    assert (
        page.inner_text("h1") == "7 of 10 solutions did not do as expected; 1 of 3 samples passed"
    )
    first = page.locator("main section").first.locator(".account").first
    assert first.bounding_box()["y"] < 400
    assert "double/bob.py" in first.inner_text() and "thinking about 2" in first.inner_text()


def test_a_problem_has_its_statement_ranking_grid_and_plot(judged, visit):
    problem = visit(judged.reports / "report.html").locator("#problem-double")
    assert problem.locator(".statement strong").text_content() == "twice"
    assert names(problem.page, "double")[3:] == [
        "bob.py",
        "cy.py",
        "wrong_answer/squares.py",
        "dee.py",
    ]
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
    escape(page)
    page.get_by_title("cy.py on open/three").click()
    assert "raise ValueError(n)" in texts(dialog)["traceback"] and "3" in texts(dialog)["input"]
    dialog.get_by_text("Close").click()
    expect(page).not_to_have_url(re.compile("solution="))
    page.get_by_title("cy.py on secret/big").click()
    assert set(texts(dialog)) == {"message", "note", "source · cy.py", "rerun"}
    assert dialog.locator(".differs").count() == 0


def test_users_text_stays_text(judged, visit):
    page = visit(judged.reports / "report.html")
    page.locator("#problem-echo .grid button.RE").click()
    assert texts(page.locator("dialog"))["printed"].startswith("</script><script>document.title")
    assert page.inner_text("#problem-double h3") == "Doubling <b>numbers</b>"
    assert "[image: a chart]" in page.locator(".statement").text_content()
    assert (page.locator("script").count(), page.locator("img, b, a:not([href^='#'])").count()) == (
        2,
        0,
    )


def test_it_fits_a_phone_and_follows_dark_mode(judged, visit):
    brightness = "getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]"
    assert int(visit(judged.reports / "report.html").evaluate(brightness)) > 200
    page = visit(judged.reports / "report.html", width=360, scheme="dark")
    assert int(page.evaluate(brightness)) < 50
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_failure_has_its_rerun_command_to_copy(kinds, visit):
    page = visit(kinds)
    page.get_by_title(f"{LONG_NAME} on open/it's [1]").first.click()
    page.locator("dialog").get_by_text("Copy").click()
    expect(page.locator("dialog .rerun button")).to_have_text("Copied")
    command, root = page.evaluate("navigator.clipboard.readText()"), kinds.parents[1]
    subprocess.run(command, shell=True, cwd=root, env=environment(), capture_output=True)
    [row] = Workspace(root).rows(out="reports/rerun")
    assert (row["solution"], row["case"], row["verdict"]) == (LONG_NAME, "open/it's [1]", "WA")


def test_a_file_that_cannot_be_judged_is_named(kinds, visit):
    page = visit(kinds)
    assert page.inner_text("h1").endswith("; 1 file not judged")
    assert "solutions/rows/cy.py.txt was not judged: its suffix" in page.inner_text("#unjudged")


def test_the_page_of_one_solution_names_no_other_file(kinds):
    journal = read_journal(kinds.with_name("run.jsonl"))
    [rows] = (problem for problem in journal.problems if problem.id == "rows")
    solutions = tuple(replace(it, selected=it.name == "unseen.py") for it in rows.solutions)
    results = tuple(it for it in journal.results if it.solution == "unseen.py")
    alone = replace(journal, problems=(replace(rows, solutions=solutions),), results=results)
    assert "cy.py" not in render(alone)


def test_a_solution_that_sleeps_is_shown_at_the_limit(kinds, visit):
    problem = visit(kinds).locator("#problem-nap")
    slowest = problem.locator("td[data-column=slowest] a")
    assert int(slowest.inner_text().removesuffix("% of limit")) >= 100
    assert "of the wall limit" in slowest.get_attribute("title")
    dot, limit = (problem.locator(it).bounding_box() for it in (".dots.TLE", "path.limit"))
    assert dot["x"] + dot["width"] / 2 >= limit["x"] - 2


def test_a_difference_at_line_993_is_marked_and_in_view(kinds, visit):
    dialog = visit(kinds, place("rows", "unseen.py", "all/long"), width=390).locator("dialog")
    assert dialog.locator("mark").all_text_contents() == ["993", "993U+200B"]
    assert dialog.locator(".differs .number").all_text_contents() == ["993", "993"]
    expect(dialog.locator(".actual mark")).to_be_in_viewport(ratio=1)
    start = dialog.locator("details .expected dd")
    assert not start.is_visible() and "..." not in start.text_content()
    assert start.locator(".aside").text_content() == "cut"


def test_the_journal_keeps_the_difference_and_the_console_shows_it(kinds):
    assert render(read_journal(kinds.with_name("run.jsonl"))) == kinds.read_text()
    console = (kinds.parents[1] / "console.txt").read_text()
    assert "| 993: row 993\\u200b\n" in console and '| 301: pop() -> "w0"\n' in console


def test_a_score_of_0_is_explained_by_its_groups(kinds, visit):
    page = visit(kinds)
    row = page.locator(".ranking tr", has_text=LONG_NAME)
    assert row.locator(".points span").all_inner_texts() == ["open 0/40", "secret (hidden) 0/60"]
    row.get_by_role("link", name="maximiliana").click()
    group, points, why = page.locator(".groups tr").last.locator("td").all_text_contents()
    assert (group, points) == ("secret hidden", "0/60") and "secret/two" in why
    assert "quince" not in kinds.read_text() and "medlar" not in kinds.read_text()


def test_the_link_to_more_cases_leads_to_them(kinds, visit):
    page = visit(kinds)
    page.get_by_role("link", name="and 2 more cases").click()
    links = page.locator(".failures a")
    assert links.all_inner_texts() == ["open/wide", "open/it's [1]", "secret/two"]
    links.nth(1).click()
    assert 'expected "cd", got "ab"' in texts(page.locator("dialog"))["message"]


def test_a_width_of_390_px_has_scores_and_whole_names(kinds, visit):
    page = visit(kinds, width=390)
    problem = page.locator("#problem-board")
    score = problem.locator("td[data-column=score]").last
    assert score.inner_text() == "0" and score.is_visible()
    is_whole = "(it) => it.scrollWidth <= it.clientWidth && it.getBoundingClientRect().right < 390"
    for part in (".ranking .name", ".grid tbody th", ".plot .name"):
        assert problem.locator(part, has_text=LONG_NAME).evaluate(is_whole)
    assert score.evaluate(is_whole) and page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_board_has_a_row_to_a_line_and_a_table_has_whole_numbers(kinds, visit):
    page = visit(kinds, "#open=statement-board", width=390)
    page.get_by_title(f"{LONG_NAME} on open/wide", exact=True).click()
    rows = page.locator("dialog .input .line > :last-child")
    assert rows.all_text_contents() == [f'"{row}"' for row in BOARD]
    count_lines = """(all) => all.map((it) => {
        const range = document.createRange();
        range.selectNodeContents(it);
        return range.getClientRects().length;
    })"""
    assert rows.evaluate_all(count_lines) == [1] * 3
    assert page.locator(".statement td").evaluate_all(count_lines) == [1] * 12


def test_lists_and_trees_are_drawn(kinds, visit):
    dialog = visit(kinds, place("tree", "leans.py", "all/four")).locator("dialog")
    assert dialog.locator(".input .linked li").all_text_contents() == ["1", "2", "3", "4"]
    for side, left_to_right in (("expected", "1234"), ("actual", "1243")):
        nodes = dialog.locator(f".{side} .tree text").all()
        nodes.sort(key=lambda node: node.bounding_box()["x"])
        assert "".join(node.text_content() for node in nodes) == left_to_right
        assert dialog.locator(f".{side} .differs").all_text_contents() == ["4"]


def test_calls_have_a_row_each_and_a_conversation_has_its_turns(kinds, visit):
    calls = visit(kinds, place("stack", "queue.py", "all/two")).locator("dialog .calls tbody")
    assert calls.locator("tr").count() == 5
    assert calls.locator(".differs td").all_text_contents() == ["3", "pop()", '"b"', '"a, ]"']
    dialog = visit(kinds, place("stack", "queue.py", "deep/many")).locator("dialog")
    assert dialog.locator(".differs").all_text_contents() == [
        '301pop() -> "w299"',
        '301pop() -> "w0"',
    ]
    turns = visit(kinds, place("guess", "counts.py", "all/nine")).locator("dialog .turn > *")
    assert turns.all_text_contents()[:4] == ["solution", "1", "interactor", "higher"]


@pytest.mark.parametrize(("width", "scheme"), [(1200, "light"), (390, "dark")])
def test_axe_finds_no_barrier(kinds, visit, width, scheme):
    opened = "#open=statement-board&" + "&".join(f"open=account-{number}" for number in (4, 5, 6))
    page, axe = visit(kinds, opened, width, scheme), Axe()
    found = axe.run(page)
    assert found.violations_count == 0, found.generate_report()
    page.get_by_role("link", name="and 2 more cases").click()
    found = axe.run(page, "dialog")
    assert found.violations_count == 0, found.generate_report()


def test_one_name_among_60_is_found_and_the_names_are_sorted(crowd, visit):
    page = visit(crowd)
    assert len(names(page, "class")) == 60
    heading = page.locator("#problem-class").get_by_role("button", name="Solution")
    heading.click()
    assert names(page, "class") == [f"student{number}.py" for number in range(60)]
    page.keyboard.press("Enter")
    assert names(page, "class")[0] == "student59.py"
    page.get_by_role("searchbox").fill("Student42")
    assert names(page, "class") == ["student42.py"] and not page.is_visible("#problem-wide")
    assert page.locator(".account:visible strong").all_inner_texts() == ["class/student42.py"]


def test_the_address_keeps_the_view(crowd, visit):
    page = visit(crowd)
    page.click("#statement-wide summary")
    expect(page).to_have_url(re.compile("open=statement-wide"))
    page.locator("#problem-wide").get_by_text("Next").click()
    page.get_by_title("a.py on g/101").click()
    for come_again in (
        page.reload,
        lambda: visit(crowd, "#" + page.url.partition("#")[2], afresh=True),
    ):
        come_again()
        assert "on g/101" in page.inner_text("dialog")
        assert page.inner_text("#problem-wide .pager").startswith("101\u2013200")
        expect(page.get_by_text("The task.")).to_be_in_viewport()
    escape(page)
    expect(page.locator(":focus")).to_have_attribute("title", "a.py on g/101")
    page.go_back()
    assert page.url == "about:blank"


def test_closing_a_failure_takes_it_out_of_the_history(crowd, visit):
    page = visit(crowd, afresh=True)
    page.get_by_title("a.py on g/3", exact=True).click()
    page.get_by_text("all of this solution").click()
    page.reload()
    escape(page)
    expect(page.locator("#problem-wide .ranking a:focus")).to_have_text("a.py")
    page.go_back()
    assert page.url == "about:blank"


def test_an_address_that_is_pasted_into_the_open_page_goes_to_its_place(crowd, visit):
    visit(crowd, afresh=True)
    page = visit(crowd, "#open=statement-wide&at=statement-wide")
    expect(page.get_by_text("The task.")).to_be_in_viewport()


def test_an_address_that_names_nothing_opens_the_page_as_it_is(crowd, visit):
    page = visit(
        crowd, place("wide", "nobody", "%") + "&sort.class=constructor&cases.wide=1e9&at=x"
    )
    assert not page.is_visible("dialog") and len(names(page, "class")) == 60


def test_the_keyboard_has_an_index_and_arrows_in_the_grid(crowd, visit):
    page = visit(crowd, width=390, afresh=True)
    for key in ("Tab", "Tab", "Tab", "Tab", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_text("The task.")).to_be_in_viewport()
    # Past the ranking, the filter and the pager's two buttons.
    for key in (*["Tab"] * 5, "End", "ArrowDown", "ArrowLeft"):
        page.keyboard.press(key)
    focused = page.locator(":focus")
    assert focused.get_attribute("title") == "a.py on g/98"
    name = page.locator("#problem-wide .grid tbody th").first
    for key in (*["ArrowLeft"] * 12, "ArrowUp"):
        page.keyboard.press(key)
    assert focused.bounding_box()["x"] >= name.bounding_box()["x"] + name.bounding_box()["width"]
    page.keyboard.press("Enter")
    assert "on g/86" in page.inner_text("dialog")
    escape(page)
    expect(focused).to_have_attribute("title", "b.py on g/86")
    page.keyboard.press("Tab")
    assert focused.get_attribute("class") == "plot"


def test_a_drag_keeps_the_cell_and_a_page_turn_keeps_the_filter(crowd, visit):
    page = visit(crowd, place("wide", "a.py", "g/1"))
    text = page.locator("dialog .input dd").bounding_box()
    page.mouse.move(text["x"] + 200, text["y"] + 15)
    page.mouse.down()
    page.mouse.move(5, text["y"] + 15)
    page.mouse.up()
    assert page.is_visible("dialog") and page.evaluate("String(getSelection())")
    page.mouse.click(5, 5)
    expect(page).not_to_have_url(re.compile("solution="))
    problem = page.locator("#problem-wide")
    problem.get_by_label("only those that fail").check()
    problem.get_by_text("Next").click()
    assert problem.get_by_label("only those that fail").is_checked()
    assert problem.locator(".grid .verdict").all_text_contents() == ["WA"] * 25


def test_a_large_run_stays_under_5_mb(large):
    assert large.stat().st_size < 5_000_000


def test_a_large_run_is_drawn_a_page_at_a_time(large, visit):
    page = visit(large, "#cases.p=950")
    assert page.locator(".grid button").count() == 100 * 50
    page.click("[title='s99.py on g/999']")
    assert "Some details are left out" in page.inner_text("dialog")
    assert "The source is left out" in page.inner_text("dialog .source")
    page.evaluate("(address) => location.hash = address", place("p", "s25.py", "g/1"))
    expect(page.locator("dialog .message dd")).to_have_text("why 25001")


def test_many_problems_are_drawn_as_they_are_opened_or_found(visit, tmp_path):
    run = joined(*(journal_of({"a.py": "AC -"}, f"p{number}") for number in range(50)))
    page = visit(written(run, tmp_path))
    assert page.locator(".grid").count() == 0
    page.click("#problem-p7 summary")
    assert page.inner_text("#problem-p7 .grid button") == "AC"
    page.fill("#find", "p42")
    assert page.locator(".problem:visible").count() == page.locator(".grid:visible").count() == 1


def test_the_slowest_case_and_each_dot_tell_their_case_time_and_share(visit, tmp_path):
    journal = journal_of({"a.py": "AC WA AC"})
    times = zip(journal.results, (2, 500, 30), strict=True)
    results = tuple(replace(result, time_ms=600 - time, cpu_ms=time) for result, time in times)
    page = visit(written(replace(journal, results=results), tmp_path))
    page.click("td[data-column=slowest] a")
    assert "on g/1 · 500 ms, 25% of the limit" in page.inner_text("dialog")
    escape(page)
    page.locator(".plot").scroll_into_view_if_needed()
    dots = page.locator(".dots.AC").bounding_box()
    page.touchscreen.tap(dots["x"] + dots["width"] - 4, dots["y"] + dots["height"] / 2)
    assert page.inner_text(".caption") == "a.py on g/2: 30 ms, 1.5% of the limit"
    page.locator(".plot").press("ArrowLeft")
    assert page.inner_text(".caption") == "a.py on g/0: 2 ms, 0.1% of the limit"


def test_a_long_conversation_opens_at_its_end_on_a_phone(kinds, visit):
    page = visit(kinds, width=390)
    page.set_viewport_size({"width": 390, "height": 480})
    page.get_by_title("counts.py on all/nine", exact=True).click()
    turns = page.locator("dialog .turn")
    expect(turns.last.locator(".quiet")).to_be_in_viewport()
    assert turns.last.bounding_box()["height"] < 25
    page.locator("dialog .rerun").scroll_into_view_if_needed()
    expect(page.get_by_text("Close")).to_be_in_viewport(ratio=1)


def test_a_failure_shows_its_source_with_the_line_marked(course, visit):
    dialog = visit(course, place("half", "zm", "open/two")).locator("dialog")
    labels = dialog.locator(".source dt").all_text_contents()
    assert labels == ["source · zm/steps.py, line 3", "source · zm/main.py"]
    assert dialog.locator(".source .differs > *").all_text_contents() == ["3", "    return n // 0"]
    assert "model answer" not in course.read_text()


def test_a_student_is_found_by_name_or_id_and_has_a_link_to_their_feedback(course, visit):
    page = visit(course)
    for query, solution in (("Muller, ZOË", "zm"), ("d'arcy", "sd.py"), ("5502", "sd.py")):
        page.fill("#find", query)
        assert page.inner_text("#found") == "1 student and 1 solution found"
        assert names(page, "half") == [solution]
    page.locator("#students a:visible").click()
    expect(page.locator("h1")).to_have_text("Feedback for Sean D\u2019Arcy")
    assert "feedback/" not in render(read_journal(course.with_name("run.jsonl")))


def test_students_without_work_come_first(course, visit):
    absent, paper, *_ = visit(course).locator("main > :first-child tbody tr").all_inner_texts()
    assert "Nell Absent" in absent and "nothing handed in" in absent
    assert "Paul Paper" in paper and "pp.pdf" in paper


def test_feedback_has_the_students_own_source_and_one_card_for_a_misspelt_function(course):
    zoe, sean = (course.with_name("feedback") / name for name in ("zm.html", "sd.html"))
    assert re.findall("<mark>(.*)</mark>", zoe.read_text()) == ["    return n // 0"]
    assert "def halve" in sean.read_text() and sean.read_text().count("<article>") == 1
    assert not re.search("model answer|steps", sean.read_text())


def test_models_have_the_headline_and_each_task_shows_how_they_did(visit, tmp_path):
    def task(name, big, small):
        journal = journal_of({"samples/big/0.py": big, "samples/small/0.py": small}, name)
        return replace(journal, problems=(replace(journal.problems[0], source=f"Set/{name[1:]}"),))

    run = joined(task("t41", "AC", "WA"), *(task(f"t{n}", "AC", "AC") for n in range(13)))
    page = visit(written(run, tmp_path))
    assert page.inner_text("h1") == "27 of 28 samples passed: big 14 of 14, small 13 of 14"
    assert page.locator("#problem-t41 .share").all_inner_texts() == ["big 1/1", "small 0/1"]
    page.locator("#models").get_by_role("link", name="t41").click()
    expect(page.locator("#problem-t41 .grid")).to_be_in_viewport()
    page.fill("#find", "Set/41")
    assert page.locator(".problem:visible h3").all_inner_texts() == ["t41"]


def test_a_released_journal_has_a_page(visit, tmp_path):
    page = visit(written(read_journal(REPOSITORY / "tests/released/journal/run.jsonl"), tmp_path))
    page.locator(".grid button.WA").first.click()
    shown = texts(page.locator("dialog"))
    assert shown["expected"] != shown["actual"] and shown["rerun"].startswith(
        "judge run solutions/"
    )
