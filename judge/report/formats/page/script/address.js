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

const stepsInDialog = () => history.state?.dialogSteps ?? 0;

// Changes the view. An empty value removes its key; `isSmall` adds no entry to the browser's history.
// `dialogSteps` counts the entries that the open dialog has added, which closing it takes back.
function go(changes, { isSmall = false, dialogSteps = isSmall ? stepsInDialog() : 0 } = {}) {
  const view = readView();
  for (const [key, value] of Object.entries(changes)) {
    view.delete(key);
    for (const item of [value].flat()) if (item) view.append(key, item);
  }
  history[isSmall ? "replaceState" : "pushState"]({ dialogSteps }, "", addressOf(view));
  dispatchEvent(new Event("viewchange"));
}

function changeProblem(problem, changes) {
  const keyed = Object.entries(changes).map(([key, value]) => [`${key}.${problem.id}`, value]);
  go({ ...Object.fromEntries(keyed), at: `problem-${problem.id}` });
}

const settingOf = (problem, key) => readView().get(`${key}.${problem.id}`) ?? "";

function placeOf(problem, solution, index) {
  const place = { problem: problem.id, solution: solution.name };
  return index === undefined ? place : { ...place, case: caseName(problem, index) };
}

const linkTo = (problem, solution, index, ...children) =>
  html("a", { href: addressOf(placeOf(problem, solution, index)) }, children);

// Opens the dialog. `section` goes in the address, so that a shared link shows it behind the dialog.
// A dialog that came with a shared link has no entry behind it to go back to, so it adds none.
function openPlace(place, section) {
  const changes = { ...(section && { at: section.id }), case: "", ...place };
  const cameWithLink = dialog.open && stepsInDialog() === 0;
  go(changes, cameWithLink ? { isSmall: true } : { dialogSteps: stepsInDialog() + 1 });
}

// Takes the dialog out of the address and of the history, so that Back does not open it again.
function leavePlace() {
  if (stepsInDialog() > 0) history.go(-stepsInDialog());
  else go({ problem: "", solution: "", case: "" }, { isSmall: true });
}

function isOpenIn(view, id, byDefault) {
  return view.getAll("open").includes(id) || (byDefault && !view.getAll("shut").includes(id));
}

function withOpen(id, isOpen) {
  const [to, from] = isOpen ? ["open", "shut"] : ["shut", "open"];
  const others = (key) => readView().getAll(key).filter((otherId) => otherId !== id);
  return { [to]: [...others(to), id], [from]: others(from) };
}
