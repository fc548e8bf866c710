// Draws each problem's ranking, grid and plot from the data that `data.py` wrote.
// Users' text only ever becomes text nodes and attribute values.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const dialog = document.getElementById("cell");
const SOLUTIONS_PER_PAGE = 25;
const CASES_PER_PAGE = 100;
const FIGURES = ["Passed", "Score", "Total", "Slowest", "Memory"];
const PLOT_WIDTH = 1000;

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const badge = (verdict) => html("span", { class: `verdict ${verdict ?? ""}` }, verdict ?? "…");
const verdictOf = (solution, index) => data.verdicts[solution.verdicts[index]];
const isFault = (verdict) => ![undefined, "AC", "SKIP"].includes(verdict);
const splitPath = (path) => [path.slice(0, path.lastIndexOf("/")), path.split("/").at(-1)];
const breakable = (path) => path.split(/(?<=[/_])/).flatMap((part) => [part, html("wbr")]);

function duration(ms) {
  const [amount, unit] = ms >= 1000 ? [ms / 1000, "s"] : ms >= 1 ? [ms, "ms"] : [ms * 1000, "µs"];
  return `${Number(amount.toPrecision(3))} ${unit}`;
}

// Only a page of a long list is ever in the document, which is what keeps a big report quick.
function paged(items, size, noun, draw) {
  const box = html("div");
  const show = (start, focused) => {
    const end = Math.min(start + size, items.length);
    const turn = (label, to, disabled) =>
      html("button", { disabled, onclick: () => show(to, label) }, label);
    const buttons = [turn("Previous", start - size, start === 0), turn("Next", end, end === items.length)];
    const pager = html("p", { class: "pager" }, `${noun} ${start + 1}–${end} of ${items.length}`, buttons);
    box.replaceChildren(...(items.length > size ? [pager] : []), ...draw(items.slice(start, end), start));
    buttons.find((button) => button.textContent === focused)?.focus();
  };
  show(0);
  return box;
}

function ranking(solutions, start) {
  const headings = ["#", "Solution", "Verdict", ...FIGURES].map((text) => html("th", {}, text));
  const rows = solutions.map((solution, index) => {
    const remark = html("span", { class: solution.troubled ? "flag" : "quiet" }, solution.remark);
    return html(
      "tr",
      {},
      html("td", { class: "quiet" }, String(start + index + 1)),
      html("td", { class: "name" }, breakable(solution.name), " ", solution.remark && remark),
      html("td", {}, badge(solution.verdict)),
      solution.figures.map((figure) => html("td", {}, figure)),
    );
  });
  const head = html("thead", {}, html("tr", {}, headings));
  const table = html("table", { class: "figures ranking" }, head, html("tbody", {}, rows));
  return html("div", { class: "scroll" }, table);
}

function gridCell(problem, solution, index) {
  const verdict = verdictOf(solution, index);
  if (!verdict) return html("td", { class: "quiet", title: "not run" }, "·");
  const title = `${solution.name} on ${problem.cases[index][0]}`;
  const onclick = () => openCell(problem, solution, index);
  return html("td", {}, html("button", { class: `verdict ${verdict}`, title, onclick }, verdict));
}

function groupHeadings(groups) {
  const headings = [];
  for (const group of groups) {
    if (headings.at(-1)?.title === group) headings.at(-1).colSpan++;
    else headings.push(html("th", { class: "group", title: group }, html("div", {}, group)));
  }
  return headings;
}

function gridTable(problem, solutions, indices) {
  const headings = indices.map((index) => {
    const [name] = problem.cases[index];
    return html("th", { scope: "col", title: name }, html("span", {}, splitPath(name)[1]));
  });
  const rows = solutions.map((solution) =>
    html(
      "tr",
      {},
      html("th", { scope: "row", title: solution.name }, solution.name),
      indices.map((index) => gridCell(problem, solution, index)),
    ),
  );
  const groups = groupHeadings(indices.map((index) => splitPath(problem.cases[index][0])[0]));
  const head = html("thead", {}, [groups, headings].map((row) => html("tr", {}, html("td"), row)));
  const table = html("table", { class: "grid" }, head, html("tbody", {}, rows));
  return html("div", { class: "scroll" }, table);
}

function grid(problem, solutions) {
  const all = problem.cases.map((_, index) => index);
  const failed = all.filter((index) => solutions.some((each) => isFault(verdictOf(each, index))));
  const box = html("div");
  const show = (indices) =>
    box.replaceChildren(
      paged(indices, CASES_PER_PAGE, "Cases", (page) => [gridTable(problem, solutions, page)]),
    );
  show(all);
  const onchange = (event) => show(event.target.checked ? failed : all);
  const checkbox = html("input", { type: "checkbox", onchange });
  const useful = failed.length > 0 && failed.length < all.length;
  return [html("h4", {}, "Cases", useful && html("label", {}, checkbox, "only those that fail")), box];
}

// A row of dots for each solution, on a logarithmic axis that ends just past the limit.
function plot(problem, solutions) {
  const times = problem.solutions.flatMap((solution) => solution.micros).filter((time) => time > 0);
  const limit = problem.limit * 1000;
  const low = Math.floor(Math.log10(times.reduce((a, b) => Math.min(a, b), limit / 100)));
  const high = Math.log10(times.reduce((a, b) => Math.max(a, b), limit) * 2);
  const share = (micros) => Math.max(0, (Math.log10(micros) - low) / (high - low));
  const x = (micros) => Math.round(share(micros) * PLOT_WIDTH);
  const ticks = [];
  for (let power = low; 10 ** power < limit; power++) ticks.push(10 ** power);

  const strip = (solution) => {
    const dots = new Map(data.verdicts.map((verdict) => [verdict, new Set()]));
    solution.micros.forEach((time, index) => {
      if (time >= 0) dots.get(verdictOf(solution, index)).add(`M${x(time)} 10h.01`);
    });
    const label = `${solution.name}: at most ${solution.figures[FIGURES.indexOf("Slowest")]}`;
    return svg(
      "svg",
      { viewBox: `0 0 ${PLOT_WIDTH} 20`, preserveAspectRatio: "none", role: "img", "aria-label": label },
      svg("rect", { class: "over", x: x(limit), width: PLOT_WIDTH - x(limit), height: 20 }),
      svg("path", { class: "ticks", d: ticks.map((tick) => `M${x(tick)} 0v20`).join("") }),
      svg("path", { class: "limit", d: `M${x(limit)} 0v20` }),
      [...dots].map(([verdict, at]) => at.size && svg("path", { class: `dots ${verdict}`, d: [...at].join("") })),
    );
  };
  const mark = (micros, kind, text) =>
    html("span", { class: kind, style: `left: ${share(micros) * 100}%` }, text);
  const axis = html(
    "div",
    { class: "axis" },
    ticks.filter((tick) => share(limit) - share(tick) > 0.14).map((tick) => mark(tick, "", duration(tick / 1000))),
    mark(limit, "limit", `limit ${duration(problem.limit)}`),
  );
  const name = (solution) => html("span", { class: "name", title: solution.name }, solution.name);
  const rows = solutions.flatMap((solution) => [name(solution), strip(solution)]);
  return html("figure", { class: "plot" }, rows, axis);
}

function openCell(problem, solution, index) {
  const verdict = verdictOf(solution, index);
  const [name, ...ofCase] = problem.cases[index];
  const ofResult = solution.details[index] ?? [];
  const [note, input, expected] = ofCase.map((number) => data.caseTexts[number]);
  const [message, actual, printed, traceback, runs, exchanges] = ofResult.map((number) => data.resultTexts[number]);
  const texts = Object.entries({ message, note, input, expected, actual, exchanges, printed, traceback })
    .filter(([, text]) => text)
    .map(([label, text]) => html("div", { class: label }, html("dt", {}, label), html("dd", {}, text)));
  const time = solution.micros[index];
  const facts = [`on ${name}`, time >= 0 && duration(time / 1000), runs].filter(Boolean);
  const cut = ofCase.length === 0 || (verdict !== "AC" && ofResult.length === 0);
  const advice = "Some details are left out to keep this page small. See results.csv, or run this case alone.";
  const close = html("button", { class: "close", onclick: () => dialog.close() }, "Close");
  dialog.replaceChildren(
    html(
      "article",
      {},
      html("h3", {}, badge(verdict), html("span", {}, solution.name), close),
      html("p", { class: "quiet" }, facts.join(" · ")),
      html("dl", { class: "texts" }, texts),
      cut && html("p", { class: "quiet" }, advice),
    ),
  );
  dialog.showModal();
}

function drawProblem(problem) {
  return paged(problem.solutions, SOLUTIONS_PER_PAGE, "Solutions", (solutions, start) => [
    html("h4", {}, "Ranking"),
    ranking(solutions, start),
    ...grid(problem, solutions),
    html("h4", {}, "Runtime of each case"),
    plot(problem, solutions),
  ]);
}

document.querySelectorAll("details.problem").forEach((section, index) => {
  const problem = data.problems[index];
  if (problem.solutions.length === 0) return;
  const draw = () => section.append(drawProblem(problem));
  if (section.open) draw();
  else section.addEventListener("toggle", draw, { once: true });
});

dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
