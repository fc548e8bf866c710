// A problem's solutions as a table of figures, which any column sorts.

const MOST_GROUPS_IN_ROW = 8;
const FIGURES = ["Passed", "Score", "Total", "Slowest", "Memory"];
const byName = new Intl.Collator(undefined, { numeric: true }).compare;
const ORDERS = {
  rank: (solution) => solution.rank,
  solution: (solution) => solution.name,
  verdict: (solution) => data.verdicts.indexOf(solution.verdict),
  passed: (solution) => solution.passed,
  score: (solution) => solution.score ?? -1,
  total: (solution) => solution.total,
  slowest: (solution, problem) => shareOfLimit(problem, solution, slowestCase(problem, solution)) || -1,
  memory: (solution) => solution.memory ?? -1,
};

// The setting is a column's name, after a minus if the order is reversed.
function sortOf(problem) {
  const [, minus, column] = settingOf(problem, "sort").match(/^(-?)(.*)$/s);
  return Object.hasOwn(ORDERS, column) ? { column, isReversed: minus !== "" } : { column: "rank", isReversed: false };
}

function sorted(problem, solutions) {
  const { column, isReversed } = sortOf(problem);
  const compare = column === "solution" ? byName : (a, b) => a - b;
  const keyed = solutions.map((solution) => [ORDERS[column](solution, problem), solution]);
  return keyed.sort(([a], [b]) => (isReversed ? compare(b, a) : compare(a, b))).map(([, solution]) => solution);
}

function sortHeading(problem, label) {
  const column = label.toLowerCase();
  const now = sortOf(problem);
  const order = now.column === column && (now.isReversed ? "descending" : "ascending");
  const onclick = () => changeProblem(problem, { sort: order === "ascending" ? `-${column}` : column, solutions: "" });
  const button = html("button", { "data-control": `sort ${column}`, onclick }, label);
  return html("th", { scope: "col", "data-column": column, "aria-sort": order }, button);
}

function groupScores(problem, solution) {
  const groups = groupsOf(problem, solution).filter((group) => group.depth === 0);
  if (groups.length === 0 || groups.length > MOST_GROUPS_IN_ROW) return undefined;
  const scores = groups.map(({ name, isHidden, score, isShort }) => [
    html("span", { class: isShort && "short" }, `${name}${isHidden ? " (hidden)" : ""} ${score}`),
    " ",
  ]);
  return html("div", { class: "quiet points" }, scores);
}

function rankingRow(problem, solution) {
  const remark = solution.remark && html("span", { class: solution.troubled ? "flag" : "quiet" }, solution.remark);
  const student = studentOf(solution);
  const name = linkTo(problem, solution, undefined, breakable(solution.name));
  const slowest = slowestCase(problem, solution);
  const figures = FIGURES.map((label, at) => {
    const cell = html("td", { "data-column": label.toLowerCase() }, solution.figures[at]);
    if (label !== "Slowest" || slowest === undefined) return cell;
    const title = `${caseName(problem, slowest)}: ${timeInWords(problem, solution, slowest)}`;
    const share = [percentOfLimit(problem, solution, slowest), html("span", { class: "unit" }, " of limit")];
    cell.replaceChildren(fill(linkTo(problem, solution, slowest, share), { title }, []));
    return cell;
  });
  return html(
    "tr",
    {},
    html("td", { class: "quiet", "data-column": "rank" }, String(solution.rank)),
    html("td", { class: "name", "data-column": "solution" }, name, " ", student && quiet(student.name), " ", remark, groupScores(problem, solution)),
    html("td", {}, badge(solution.verdict)),
    figures,
  );
}

function ranking(problem, solutions) {
  const headings = ["Rank", "Solution", "Verdict", ...FIGURES].map((label) => sortHeading(problem, label));
  const rows = solutions.map((solution) => rankingRow(problem, solution));
  const attributes = { class: "figures ranking", "aria-label": `Ranking of ${problem.title}` };
  const byNameButton = headings[1].firstChild;
  return html("div", { class: "scroll" }, withArrowKeys(table(attributes, headings, rows), byNameButton));
}
