// Keyboard support: one tab stop per table, arrow keys within it, and focusable scrolling boxes.

function stepOf(event) {
  const far = Number.MAX_SAFE_INTEGER;
  if (event.altKey || event.metaKey) return undefined;
  return {
    ArrowUp: [-1, 0],
    ArrowDown: [1, 0],
    ArrowLeft: [0, -1],
    ArrowRight: [0, 1],
    PageUp: [-10, 0],
    PageDown: [10, 0],
    Home: [event.ctrlKey ? -far : 0, -far],
    End: [event.ctrlKey ? far : 0, far],
  }[event.key];
}

const clamped = (index, list) => Math.max(0, Math.min(index, list.length - 1));

// Lets the arrow keys move among a table's visible controls. `stop` is the one that Tab reaches first.
function withArrowKeys(table, stop = table.querySelector("a, button")) {
  const controlsOf = (node) => [...node.querySelectorAll("a, button")];
  for (const control of controlsOf(table)) control.tabIndex = control === stop ? 0 : -1;
  table.addEventListener("focusin", ({ target }) => {
    stop.tabIndex = -1;
    (stop = target).tabIndex = 0;
  });
  table.addEventListener("keydown", (event) => {
    const step = stepOf(event);
    if (!step) return;
    event.preventDefault();
    const shownIn = (row) => controlsOf(row).filter((control) => control.offsetParent);
    const rows = [...table.rows].filter((row) => row.querySelector("a, button"));
    const from = stop.closest("tr");
    const controls = shownIn(rows[clamped(rows.indexOf(from) + step[0], rows)]);
    const target = controls[clamped(shownIn(from).indexOf(stop) + step[1], controls)];
    target.focus({ preventScroll: true });
    target.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  return table;
}

// Makes a box a tab stop only while it overflows, so that the keyboard can scroll it.
function letKeysScroll() {
  const boxes = [...document.querySelectorAll("dd, .scroll, .statement :is(pre, table)")];
  const overflows = (box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight;
  const stops = new Set(boxes.filter((box) => overflows(box) && !box.querySelector("a, button")));
  for (const box of boxes) {
    if (stops.has(box)) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  }
}
