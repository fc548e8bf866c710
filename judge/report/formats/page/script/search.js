// Hides the students, problems and failures that the search does not find.

const OPEN_PROBLEMS = 12;
const indexEntries = document.querySelectorAll("#index li");
const studentRows = document.querySelectorAll("#students tbody tr");

// A name is found without its case, accents and apostrophes, which people type in many ways.
const folded = (text) => text.toLowerCase().normalize("NFKD").replace(/[\u0300-\u036f'’ʼ]/g, "");
const wordsOf = (query) => folded(query).split(/[\s,]+/).filter(Boolean);
const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

// Returns the solutions that are found in each problem.
function applySearch(words) {
  const matches = (...names) => {
    const text = words.length > 0 ? folded(names.join("/")) : "";
    return words.every((word) => text.includes(word));
  };
  const isFound = ({ source, title, id }, solution) => matches(source, title, id, solution?.name, studentOf(solution)?.names);
  const found = data.problems.map((problem) => problem.solutions.filter((solution) => isFound(problem, solution)));
  data.problems.forEach((problem, at) => {
    problemSections[at].hidden = indexEntries[at].hidden = found[at].length === 0 && !isFound(problem);
  });
  const shown = problemSections.filter((section) => !section.hidden);
  for (const section of shown) openByDefault[shown.length <= OPEN_PROBLEMS ? "add" : "delete"](section);
  for (const card of accounts) {
    const { problem, solution } = lookUp(readView(card.dataset.place));
    card.hidden = !isFound(problem, solution);
  }
  const students = data.students.filter(({ names }) => matches(names));
  data.students.forEach((student, at) => (studentRows[at].hidden = !students.includes(student)));
  const totals = [[students.length, "student"], [found.flat().length, "solution"]].filter(([number]) => number > 0);
  const outcome = totals.map((total) => counted(...total)).join(" and ") || "No solution";
  document.getElementById("found").textContent = words.length > 0 ? `${outcome} found` : "";
  return found;
}
