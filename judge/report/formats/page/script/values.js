// Lays out arguments, answers and sequences of calls by their types.

const TOKEN = /"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|[[\](){},]|[^"'[\](){},]+/gs;
const ROWS = /^(string\??|.*\[\]|ListNode|TreeNode|tuple<.*>)\[\]$/;
const DRAWN = ["ListNode", "TreeNode"];

// Splits the text of a list, which may have been cut. Returns nothing if the text is no list.
function readList(text = "") {
  if (!text.startsWith("[")) return undefined;
  const items = [""];
  let depth = 1;
  for (const token of text.slice(1).match(TOKEN) ?? []) {
    depth += "[({".includes(token) - "])}".includes(token);
    if (depth === 0) return { items: items.map((item) => item.trim()).filter(Boolean), isCut: false };
    if (depth === 1 && token === ",") items.push("");
    else items[items.length - 1] += token;
  }
  return { items: items.slice(0, -1).map((item) => item.trim()), isCut: true };
}

// A complete value never ends in "...", so trailing dots mean that the journal truncated it.
const valueText = (text) => plainText(text.replace(/\.\.\.$/, CUT));

// Lays a list out as rows or a drawing, if that helps. `marked` is the index of the item that
// differs, and `other` the text of the value that this one is compared with.
function layout(text, type, marked, other) {
  const list = readList(text);
  if (!list?.items.length || text.includes("\n")) return undefined;
  if (ROWS.test(type)) {
    const rows = list.items.map((item, index) => {
      const content = (DRAWN.includes(type.slice(0, -2)) && layout(item, type.slice(0, -2))) || spelled(item);
      return numberedLine(index, content, index === marked ? "differs" : "");
    });
    return html("div", { class: "rows" }, rows, list.isCut && aside("cut"));
  }
  const isDrawable = list.items[0] !== "null" && list.items.every((item) => /^(-?\d+|null)$/.test(item));
  if (!DRAWN.includes(type) || !isDrawable || list.isCut || list.items.length > MOST_NODES) return undefined;
  if (type === "ListNode") return [text, listDrawing(list.items, marked)];
  const theirs = readList(other);
  return [text, treeDrawing(list.items, theirs?.isCut ? undefined : theirs?.items)];
}

// A function's input has a line for each argument, and then perhaps the case's files.
function inputView(text, types) {
  if (types.length === 0) return unbrokenText(text);
  const lines = text.split("\n");
  const args = lines.splice(0, types.length).map((line, index) => {
    const [, name, value] = line.match(/^(.*? = )(.*)$/s) ?? [];
    const drawn = layout(value, types[index]);
    return html("div", {}, drawn ? [name, drawn] : valueText(line));
  });
  return [args, plainText(lines.join("\n"))];
}

// A row for each call, with the one that the message names highlighted. Returns nothing if the
// texts do not reach that call.
function callsView({ input = "", expected, actual, message = "" }, firstCall) {
  const calls = input.split("\n");
  const [wanted, given] = [expected, actual].map(readList);
  const number = message.match(/^call ([\d,]+),/)?.[1].replaceAll(",", "");
  const wrong = number ? number - firstCall : -1;
  const known = Math.min(calls.length, ...[wanted, given].filter((list) => list?.isCut).map((list) => list.items.length));
  const hasFiles = calls.some((line) => line.startsWith("--- "));
  if (!wanted || hasFiles || wrong >= known || /(\.\.\.|\x7f)$/.test(calls[wrong] ?? "")) return undefined;
  const rows = calls.slice(0, known).map((call, index) =>
    html(
      "tr",
      { class: index === wrong && "differs" },
      html("td", { class: "number" }, String(index + firstCall || "")),
      [call, wanted.items[index], given?.items[index]].map((text) => html("td", {}, valueText(text ?? ""))),
    ),
  );
  return [table({}, ["#", "Call", "Expected", "Actual"], rows), known < calls.length && aside("cut")];
}
