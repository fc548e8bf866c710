// A grid of solutions by cases, in which each cell opens its result.

const splitPath = (path) => [path.slice(0, Math.max(0, path.lastIndexOf("/"))), path.split("/").at(-1)];

function gridCell(problem, solution, index) {
  const verdict = verdictOf(solution, index);
  const title = `${solution.name} on ${caseName(problem, index)}`;
  // A case that was not run still gets a button, so that the arrow keys stay in their column.
  if (!verdict) return html("td", {}, html("button", { class: "unrun", title, "aria-label": "not run", "aria-disabled": true }, "·"));
  const place = placeOf(problem, solution, index);
  const onclick = ({ target }) => openPlace(place, target.closest(".problem"));
  return html("td", {}, html("button", { class: `verdict ${verdict}`, title, "data-place": addressOf(place), onclick }, verdict));
}

function groupHeadings(problem, indices) {
  const hidden = new Set(problem.hidden);
  const headings = [];
  for (const index of indices) {
    const title = splitPath(caseName(problem, index))[0] + (hidden.has(index) ? " (hidden)" : "");
    if (headings.at(-1)?.title === title) headings.at(-1).colSpan++;
    else headings.push(html(title ? "th" : "td", { class: "group", scope: Boolean(title) && "col", title }, html("div", {}, title)));
  }
  return headings;
}

function grid(problem, solutions, indices) {
  const headings = indices.map((index) => {
    const name = caseName(problem, index);
    return html("th", { scope: "col", title: name }, html("span", {}, splitPath(name)[1]));
  });
  const rows = solutions.map((solution) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, html("div", {}, breakable(solution.name))),
      indices.map((index) => gridCell(problem, solution, index)),
    ),
  );
  const top = [groupHeadings(problem, indices), headings].map((row) => html("tr", {}, html("td"), row));
  const attributes = { class: "grid", "aria-label": `Verdicts of ${problem.title}` };
  const cells = withArrowKeys(html("table", attributes, html("thead", {}, top), html("tbody", {}, rows)));
  // The sticky column of names would cover a focused cell without `scrollPaddingLeft`.
  const onfocusin = ({ target }) => {
    box.style.scrollPaddingLeft = `${rows[0].firstChild.offsetWidth + 4}px`;
    if (target.matches(":focus-visible")) target.scrollIntoView({ block: "nearest", inline: "nearest" });
  };
  const box = html("div", { class: "scroll", onfocusin }, cells);
  return box;
}
