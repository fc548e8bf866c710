// Draws the view that the address describes, and turns the reader's actions into a new address.

const OPEN_PROBLEMS = 12;
const search = document.getElementById("find");
const indexEntries = document.querySelectorAll("#index li");
const sections = [...document.querySelectorAll("details[id]")];
const openByDefault = new Set(sections.filter((section) => section.open));
const problemSections = [...document.querySelectorAll("details.problem")];
const accounts = [...document.querySelectorAll("#wrong .card")];

const shouldBeOpen = (view, section) => isOpenIn(view, section.id, openByDefault.has(section));

// Hides what the search does not find, and returns the solutions that it finds in each problem.
function applySearch(words) {
  const matches = (...names) => words.every((word) => names.join("/").toLowerCase().includes(word));
  const found = data.problems.map(({ title, id, solutions }) => solutions.filter(({ name }) => matches(title, id, name)));
  data.problems.forEach(({ title, id }, at) => {
    problemSections[at].hidden = indexEntries[at].hidden = found[at].length === 0 && !matches(title, id);
  });
  const shown = problemSections.filter((section) => !section.hidden);
  for (const section of shown) openByDefault[shown.length <= OPEN_PROBLEMS ? "add" : "delete"](section);
  for (const card of accounts) {
    const { problem, solution } = lookUp(readView(card.dataset.place));
    card.hidden = !matches(problem.title, problem.id, solution.name);
  }
  const total = found.flat().length;
  const outcome = `${total || "No"} solution${total > 1 ? "s" : ""} found`;
  document.getElementById("found").textContent = words.length > 0 ? outcome : "";
  return found;
}

// Replaces a failure's static text, which is there for readers without JavaScript, with the full view.
function showAccount(card) {
  const plain = card.querySelector("details[open] > .texts");
  const { problem, solution, index } = lookUp(readView(card.dataset.place));
  if (!plain || !textsOf(problem, solution, index).isWhole) return;
  plain.replaceWith(account(problem, solution, index));
  revealDifferences(card);
}

function showView() {
  const view = readView();
  const query = view.get("find") ?? "";
  if (search.value !== query) search.value = query;
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const found = applySearch(words);
  for (const section of sections) section.open = shouldBeOpen(view, section);
  problemSections.forEach((section, at) => {
    if (section.open && !section.hidden) showProblem(section.lastElementChild, data.problems[at], found[at], words);
  });
  accounts.forEach(showAccount);
  showDialog(view);
  letKeysScroll();
}

function jumpTo(id) {
  const target = document.getElementById(id);
  const opened = target.matches("details:not([open])") && withOpen(id, true);
  go({ at: id, ...opened, ...(target.hidden && { find: "" }) });
  target.scrollIntoView();
  fill(target.querySelector("summary, h2"), { tabindex: !target.matches("details") && -1 }, []).focus({ preventScroll: true });
}

function followLink(event) {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const place = readView(link.getAttribute("href"));
  if (place.has("problem")) openPlace(Object.fromEntries(place), link.closest(".problem, section"));
  else if (document.getElementById(place.get("at"))?.matches("section, details")) jumpTo(place.get("at"));
}

function recordToggle({ target }) {
  if (!sections.includes(target) || target.open === shouldBeOpen(readView(), target)) return letKeysScroll();
  go({ ...withOpen(target.id, target.open), at: target.id }, { isSmall: true });
}

const scrollToPlace = () => document.getElementById(readView().get("at"))?.scrollIntoView();

search.closest("[hidden]").hidden = false;
search.addEventListener("input", () => go({ find: search.value, at: "" }, { isSmall: true }));
document.addEventListener("click", followLink);
document.addEventListener("toggle", recordToggle, { capture: true });
addEventListener("viewchange", showView);
addEventListener("popstate", showView);
addEventListener("resize", letKeysScroll);
showView();
// After a reload or a step back, the browser restores the exact position itself.
if (performance.getEntriesByType("navigation")[0]?.type === "navigate") scrollToPlace();
