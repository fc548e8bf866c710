// The dialog, which shows one result, or one solution with its groups and its failing cases.

const dialog = document.getElementById("dialog");
let shownInDialog = "";
let behindDialog; // The section from which the dialog was opened.

function groupsTable(groups) {
  const rows = groups.map(({ name, depth, isHidden, score, isShort, reason }) =>
    html(
      "tr",
      {},
      html("td", { class: "words", style: `padding-left: ${depth}rem` }, name, isHidden && [" ", aside("hidden")]),
      html("td", { class: isShort && "short" }, score),
      html("td", { class: "words" }, reason && plainText(reason)),
    ),
  );
  const headings = ["Group", "Points", html("th", { scope: "col", class: "words" }, "Why")];
  return html("div", { class: "scroll" }, table({ class: "figures groups" }, headings, rows));
}

function solutionView(problem, solution) {
  const link = (index) => linkTo(problem, solution, index, caseName(problem, index));
  const failed = allCases(problem).filter((index) => isFault(verdictOf(solution, index)));
  const slowest = slowestCase(problem, solution);
  const groups = groupsOf(problem, solution);
  const [passed, score] = solution.figures;
  const failure = (index) => {
    const message = data.resultTexts[solution.details[index]?.[0]] ?? "";
    const hidden = problem.hidden.includes(index) && aside("hidden");
    return html("li", {}, badge(verdictOf(solution, index)), link(index), hidden, quiet(plainText(message)));
  };
  return [
    html("p", { class: "quiet" }, `${problem.title} · ${passed} passed · score ${score}`),
    slowest !== undefined && html("p", {}, "Slowest: ", link(slowest), `, ${timeInWords(problem, solution, slowest)}`),
    groups.length > 0 && groupsTable(groups),
    groups.length < problem.groups.length && html("p", { class: "quiet" }, "summary.csv has every group's points."),
    failed.length > 0 && [html("h3", {}, "Failing cases"), html("ul", { class: "failures" }, failed.map(failure))],
    html("dl", { class: "texts" }, sourceView(solution, failed.length > 0 ? textsOf(problem, solution, failed[0]).failing : undefined)),
  ];
}

function resultView(problem, solution, index) {
  const time = solution.micros[index] >= 0 && timeInWords(problem, solution, index);
  const facts = [`on ${caseName(problem, index)}`, time, textsOf(problem, solution, index).runs].filter(Boolean);
  const all = linkTo(problem, solution, undefined, "all of this solution");
  return [html("p", { class: "quiet" }, facts.join(" · "), " · ", all), account(problem, solution, index)];
}

function studentLine(solution) {
  const student = studentOf(solution);
  return student && html("p", {}, student.name, student.feedback && [" · ", html("a", { href: student.feedback }, "feedback")]);
}

function showDialog(view) {
  const { problem, solution, index } = lookUp(view);
  const wanted = solution ? addressOf(placeOf(problem, solution, index)) : "";
  if (wanted === shownInDialog) return;
  if (!solution) return hideDialog();
  shownInDialog = wanted;
  behindDialog = document.getElementById(view.get("at")) ?? document.getElementById(`problem-${problem.id}`);
  const isResult = index !== undefined;
  const close = html("button", { class: "plain close", onclick: () => dialog.close() }, "Close");
  const verdict = badge(isResult ? verdictOf(solution, index) : solution.verdict);
  const heading = html("h2", { id: "dialog-title" }, verdict, " ", breakable(solution.name));
  const body = isResult ? resultView(problem, solution, index) : solutionView(problem, solution);
  dialog.replaceChildren(html("article", {}, html("div", { class: "top" }, heading, close), studentLine(solution), body));
  if (!dialog.open) dialog.showModal();
  close.focus();
  dialog.scrollTop = 0;
  revealDifferences(dialog);
  dialog.querySelector(".exchanges")?.scrollIntoView({ block: "nearest" });
}

// A browser gives the focus back to what opened a dialog. After a reload there is no such thing.
function hideDialog() {
  const closed = shownInDialog;
  shownInDialog = "";
  dialog.close();
  if (!document.activeElement.matches("body, dialog, dialog *")) return;
  const leadsThere = (control) => addressOf(readView(control.dataset.place ?? control.hash)) === closed;
  const controls = [...behindDialog.querySelectorAll("a[href], button[data-place]")];
  (controls.findLast(leadsThere) ?? behindDialog.querySelector("summary"))?.focus();
}

// A text selection that ends on the backdrop also fires `click`, so check the press and the release.
let isPressOnBackdrop = false;
dialog.addEventListener("pointerdown", ({ target }) => (isPressOnBackdrop = target === dialog));
dialog.addEventListener("pointerup", ({ target }) => (isPressOnBackdrop &&= target === dialog));
dialog.addEventListener("click", () => isPressOnBackdrop && dialog.close());
dialog.addEventListener("keydown", () => (isPressOnBackdrop = false));
dialog.addEventListener("close", () => {
  if (dialog.open || !shownInDialog) return;
  hideDialog();
  leavePlace();
});
