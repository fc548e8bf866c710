// Reads the data that `data.py` wrote. A case is identified by its index in its problem.

const data = JSON.parse(document.getElementById("data").textContent);

for (const { solutions } of data.problems) solutions.forEach((solution, at) => (solution.rank = at + 1));

const hasWaited = (solution, index) => solution.verdicts[index] === "w";
const verdictOf = (solution, index) => (hasWaited(solution, index) ? "TLE" : data.verdicts[solution.verdicts[index]]);
const isFault = (verdict) => ![undefined, "AC", "SKIP"].includes(verdict);
const caseName = (problem, index) => problem.cases[index][0];
const studentOf = (solution) => data.students[solution?.student];
const allCases = (problem) => [...problem.cases.keys()];
const timedCases = (solution) => [...solution.micros.keys()].filter((index) => solution.micros[index] >= 0);
const slowestCase = (problem, solution) =>
  timedCases(solution).reduce((a, b) => (shareOfLimit(problem, solution, a) >= shareOfLimit(problem, solution, b) ? a : b), undefined);

// Turns the names in an address into a problem, a solution and a case, as far as they exist.
function lookUp(names) {
  const problem = data.problems.find(({ id }) => id === names.get("problem"));
  const solution = problem?.solutions.find(({ name }) => name === names.get("solution"));
  const index = problem?.cases.findIndex(([name]) => name === names.get("case"));
  return { problem, solution, index: solution && verdictOf(solution, index) ? index : undefined };
}

function textsOf(problem, solution, index) {
  const [, ...ofCase] = problem.cases[index];
  const ofResult = solution.details[index] ?? [];
  const [note, input, expected] = ofCase.map((number) => data.caseTexts[number]);
  const [message, actual, printed, traceback, runs, difference, exchanges, place] = ofResult.map(
    (number) => data.resultTexts[number],
  );
  const isWhole = ofCase.length > 0 && (ofResult.length > 0 || verdictOf(solution, index) === "AC");
  const texts = { note, input, expected, message, actual, printed, traceback, runs, exchanges };
  const [, line, file] = place?.match(/^(\d+):(.*)$/s) ?? [];
  const failing = line && { line: Number(line), file: file || filesOf(solution)[0]?.name };
  return { ...texts, isWhole, failing, difference: difference ? readDifference(difference) : undefined };
}

// `source` has the numbers of each file's name and text in turn, main file first.
function filesOf({ source = [] }) {
  const texts = source.map((number) => data.sourceTexts[number]);
  return texts.flatMap((name, at) => (at % 2 === 0 ? [{ name, text: texts[at + 1] ?? "" }] : []));
}

function readDifference(text) {
  const [place, ...sides] = JSON.parse(text);
  const [expected, actual] = sides.map(([before, marked, after, line, isCutBefore, isCutAfter]) => (
    { before, marked, after, line, isCutBefore, isCutAfter }
  ));
  return { place, expected, actual, isCut: [expected, actual].some((side) => side.isCutBefore || side.isCutAfter) };
}

function groupsOf(problem, solution) {
  return (solution.groups ?? []).map((numbers, index) => {
    const [points, reason] = numbers.map((number) => data.groupTexts[number]);
    const group = problem.groups[index];
    return { ...group, reason, score: group.most ? `${points}/${group.most}` : points, isShort: +points < +group.most };
  });
}

// `pathWord` and `caseWords` hold shell-quoted forms, only for the names that need quoting.
function rerunCommand(problem, solution, index) {
  const path = solution.pathWord ?? `${data.root}solutions/${problem.id}/${solution.name}`;
  return `${data.commandStart} ${path} --case ${problem.caseWords[index] ?? caseName(problem, index)} ${data.commandEnd}`;
}

function duration(ms) {
  const [amount, unit] = ms >= 1000 ? [ms / 1000, "s"] : ms >= 1 ? [ms, "ms"] : [ms * 1000, "µs"];
  return `${Number(amount.toPrecision(3))} ${unit}`;
}

// A case that was stopped while it waited is measured against the wall limit.
function shareOfLimit(problem, solution, index) {
  return solution.micros[index] / 1000 / (hasWaited(solution, index) ? problem.wallLimit : problem.limit);
}

function percentOfLimit(problem, solution, index) {
  const percent = shareOfLimit(problem, solution, index) * 100;
  return `${percent < 0.01 ? "under 0.01" : percent < 10 ? Number(percent.toPrecision(2)) : Math.round(percent)}%`;
}

function timeInWords(problem, solution, index) {
  const [time, share] = [duration(solution.micros[index] / 1000), percentOfLimit(problem, solution, index)];
  return hasWaited(solution, index) ? `waited ${time}, ${share} of the wall limit` : `${time}, ${share} of the limit`;
}
