// The view is kept in the address, after the #, so that reloading, going back and sharing keep it.
//
//   at                         the id of the element to scroll to
//   problem, solution, case    what the dialog shows
//   find                       the words searched for
//   open, shut                 the ids of the sections that the reader has opened or closed
//   sort.P, failing.P,
//   solutions.P, cases.P       problem P's order and filter, and where its two lists start

function readView(hash = location.hash) {
  const text = hash.slice(1);
  return new URLSearchParams(text && !text.includes("=") ? `at=${text}` : text);
}

const addressOf = (view) => `#${String(new URLSearchParams(view)).replaceAll("%2F", "/")}`;

// An empty value removes its key. A small change does not get a step of the history.
function go(changes, { isSmall = false } = {}) {
  const view = readView();
  for (const [key, value] of Object.entries(changes)) {
    view.delete(key);
    for (const each of [value].flat()) if (each) view.append(key, each);
  }
  history[isSmall ? "replaceState" : "pushState"](null, "", addressOf(view));
  dispatchEvent(new Event("viewchange"));
}

function changeProblem(problem, changes) {
  const own = Object.entries(changes).map(([key, value]) => [`${key}.${problem.id}`, value]);
  go({ ...Object.fromEntries(own), at: `problem-${problem.id}` });
}

const settingOf = (problem, key) => readView().get(`${key}.${problem.id}`) ?? "";

function placeOf(problem, solution, index) {
  const place = { problem: problem.id, solution: solution.name };
  return index === undefined ? place : { ...place, case: caseName(problem, index) };
}

const linkTo = (problem, solution, index, ...children) =>
  html("a", { href: addressOf(placeOf(problem, solution, index)) }, children);

// `section` is where the reader is, which a copy of the address then opens behind the dialog.
const openPlace = (place, section) => go({ ...(section && { at: section.id }), case: "", ...place });

function isOpenIn(view, id, byDefault) {
  return view.getAll("open").includes(id) || (byDefault && !view.getAll("shut").includes(id));
}

function withOpen(id, isOpen) {
  const [to, from] = isOpen ? ["open", "shut"] : ["shut", "open"];
  const others = (key) => readView().getAll(key).filter((it) => it !== id);
  return { [to]: [...others(to), id], [from]: others(from) };
}
