// A problem's ranking, grid and plot. Long lists are drawn a page at a time, to keep the page quick.

const SOLUTIONS_PER_PAGE = 200;
const CELLS_PER_PAGE = 5000;
const MOST_CASES_PER_PAGE = 100;

function paged(problem, key, items, size) {
  const last = Math.max(0, Math.ceil(items.length / size) - 1);
  const start = size * Math.max(0, Math.min(Math.floor(settingOf(problem, key) / size) || 0, last));
  const end = Math.min(start + size, items.length);
  const turn = (label, to, isOff) => {
    const onclick = () => isOff || changeProblem(problem, { [key]: to });
    return html("button", { class: "plain", "data-control": `${label} ${key}`, "aria-disabled": isOff, onclick }, label);
  };
  const buttons = [turn("Previous", start - size, start === 0), turn("Next", end, end === items.length)];
  const pager = last > 0 && html("p", { class: "pager" }, `${start + 1}–${end} of ${items.length} ${key}`, buttons);
  return [items.slice(start, end), pager];
}

function problemView(problem, found) {
  const [solutions, solutionPager] = paged(problem, "solutions", sorted(problem, found), SOLUTIONS_PER_PAGE);
  const all = allCases(problem);
  const failed = all.filter((index) => found.some((solution) => isFault(verdictOf(solution, index))));
  const isFiltered = settingOf(problem, "failing") !== "";
  const size = Math.min(MOST_CASES_PER_PAGE, Math.floor(CELLS_PER_PAGE / solutions.length));
  const [cases, casePager] = paged(problem, "cases", isFiltered ? failed : all, size);

  const onchange = () => changeProblem(problem, { failing: !isFiltered && "1", cases: "" });
  const checkbox = html("input", { type: "checkbox", checked: isFiltered, "data-control": "failing", onchange });
  const canFilter = isFiltered || (failed.length > 0 && failed.length < all.length);
  const heading = (title, ...controls) => html("div", { class: "heading" }, html("h4", {}, title), controls);
  return [
    heading("Ranking", solutionPager),
    ranking(problem, solutions),
    heading("Cases", canFilter && html("label", {}, checkbox, "only those that fail"), casePager),
    cases.length > 0 ? grid(problem, solutions, cases) : html("p", { class: "quiet" }, "There are none."),
    heading("CPU time of each case"),
    plot(problem, solutions),
  ];
}

// Redraws a problem only if its search or settings changed, and restores the focused control.
function showProblem(box, problem, found, words) {
  const state = JSON.stringify([words, ["sort", "failing", "solutions", "cases"].map((key) => settingOf(problem, key))]);
  if (box.dataset.state === state) return;
  box.dataset.state = state;
  const control = box.contains(document.activeElement) && document.activeElement.dataset.control;
  box.replaceChildren(...(found.length > 0 ? problemView(problem, found) : []));
  if (control) box.querySelector(`[data-control="${control}"]`)?.focus({ preventScroll: true });
}
