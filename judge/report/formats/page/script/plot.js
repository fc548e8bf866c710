// A row of dots for each solution, on a logarithmic axis that ends just past the time limit.

const PLOT_WIDTH = 1000;
const PLOT_HINT = "Point at a dot, touch it or use the arrow keys, to see its case.";

// A case that waited until the wall limit is placed at the limit.
const plottedTime = (problem, solution, index) => shareOfLimit(problem, solution, index) * problem.limit * 1000;

function plotScale(problem) {
  const limit = problem.limit * 1000;
  const times = problem.solutions.flatMap((solution) => timedCases(solution).map((index) => plottedTime(problem, solution, index)));
  const low = Math.floor(Math.log10(times.reduce((a, b) => Math.min(a, b || a), limit / 100)));
  const high = Math.log10(times.reduce((a, b) => Math.max(a, b), limit) * 2);
  const ticks = [];
  for (let power = low; 10 ** power < limit; power++) ticks.push(10 ** power);
  const share = (micros) => Math.max(0, (Math.log10(micros) - low) / (high - low));
  return { limit, ticks, share, x: (micros) => Math.round(share(micros) * PLOT_WIDTH) };
}

function plotStrip({ solution, dots }, { limit, ticks, x }) {
  const paths = data.verdicts.map((verdict) => {
    const withVerdict = dots.filter((dot) => verdictOf(solution, dot.index) === verdict);
    const d = [...new Set(withVerdict.map((dot) => `M${dot.x} 10h.01`))].join("");
    return d && svg("path", { class: `dots ${verdict}`, d });
  });
  return svg(
    "svg",
    { viewBox: `0 0 ${PLOT_WIDTH} 20`, preserveAspectRatio: "none", "aria-hidden": true },
    svg("rect", { class: "over", x: x(limit), width: PLOT_WIDTH - x(limit), height: 20 }),
    svg("path", { class: "ticks", d: ticks.map((tick) => `M${x(tick)} 0v20`).join("") }),
    svg("path", { class: "limit", d: `M${x(limit)} 0v20` }),
    paths,
  );
}

function plotAxis({ limit, ticks, share }) {
  const mark = (micros, kind, text) => html("span", { class: kind, style: `left: ${share(micros) * 100}%` }, text);
  const apart = ticks.filter((tick) => share(limit) - share(tick) > 0.2);
  const marks = apart.map((tick) => mark(tick, false, duration(tick / 1000)));
  return html("div", { class: "axis" }, marks, mark(limit, "limit", `limit ${duration(limit / 1000)}`));
}

function plot(problem, solutions) {
  const scale = plotScale(problem);
  const rows = solutions.map((solution) => {
    const dots = timedCases(solution).map((index) => ({ index, time: plottedTime(problem, solution, index) }));
    dots.sort((a, b) => a.time - b.time).forEach((dot) => (dot.x = scale.x(dot.time)));
    return { solution, dots };
  }).filter((row) => row.dots.length > 0);
  if (rows.length === 0) return html("p", { class: "quiet" }, "No case was timed.");

  const caption = html("p", { class: "caption", role: "status" }, quiet(PLOT_HINT));
  const ring = svg("path", { class: "ring" });
  let chosen = { row: rows[0], dot: rows[0].dots.at(-1) };
  const choose = (row, dot) => {
    chosen = { row, dot };
    ring.setAttribute("d", `M${dot.x} 10h.01`);
    row.strip.querySelector(".limit").after(ring);
    const link = linkTo(problem, row.solution, dot.index, caseName(problem, dot.index));
    caption.replaceChildren(`${row.solution.name} on `, link, `: ${timeInWords(problem, row.solution, dot.index)}`);
  };
  const nearest = (row, x) => row.dots.reduce((a, b) => (Math.abs(a.x - x) < Math.abs(b.x - x) ? a : b));
  const open = () => openPlace(placeOf(problem, chosen.row.solution, chosen.dot.index), figure.closest(".problem"));

  for (const row of rows) {
    const point = ({ clientX }) => {
      const { left, width } = row.strip.getBoundingClientRect();
      choose(row, nearest(row, ((clientX - left) / width) * PLOT_WIDTH));
    };
    // A finger cannot hover, so its touch only names the case, and the caption links to that.
    const onclick = ({ pointerType }) => pointerType === "mouse" && open();
    row.strip = fill(plotStrip(row, scale), { onpointermove: point, onpointerdown: point, onclick }, []);
  }
  const onkeydown = (event) => {
    const step = stepOf(event);
    if (event.target !== figure || !(step || event.key === "Enter")) return;
    event.preventDefault();
    if (!step) return open();
    const row = rows[clamped(rows.indexOf(chosen.row) + step[0], rows)];
    const from = row === chosen.row ? chosen.dot : nearest(row, chosen.dot.x);
    choose(row, row.dots[clamped(row.dots.indexOf(from) + step[1], row.dots)]);
    row.strip.scrollIntoView({ block: "nearest" });
  };
  const onfocus = () => choose(chosen.row, chosen.dot);
  const strips = rows.map((row) => [html("span", { class: "name" }, breakable(row.solution.name)), row.strip]);
  const attributes = { class: "plot", tabindex: 0, "aria-label": `Runtimes of ${problem.title}`, onkeydown, onfocus };
  const figure = html("figure", attributes, strips, plotAxis(scale));
  return html("div", {}, figure, caption);
}
