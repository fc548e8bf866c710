// Draws the view that the address describes, and turns the reader's actions into a new address.

const search = document.getElementById("find");
const sections = [...document.querySelectorAll("details[id]")];
const openByDefault = new Set(sections.filter((section) => section.open));
const problemSections = [...document.querySelectorAll("details.problem")];
const accounts = [...document.querySelectorAll("#wrong .card")];

const shouldBeOpen = (view, section) => isOpenIn(view, section.id, openByDefault.has(section));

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
  const words = wordsOf(query);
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

// An entry of the history has no state if its address was typed, pasted or followed from elsewhere.
// The page then scrolls to its place. After a reload or a step back, the browser restores the position.
function arrive() {
  if (history.state) return showView();
  const target = document.getElementById(readView().get("at"));
  const problem = target?.parentElement.closest(".problem");
  go(problem ? withOpen(problem.id, true) : {}, { isSmall: true });
  target?.scrollIntoView();
}

search.closest("[hidden]").hidden = false;
search.addEventListener("input", () => go({ find: search.value, at: "" }, { isSmall: true }));
document.addEventListener("click", followLink);
document.addEventListener("toggle", recordToggle, { capture: true });
addEventListener("viewchange", showView);
addEventListener("popstate", arrive);
addEventListener("resize", letKeysScroll);
arrive();
