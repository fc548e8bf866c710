// Shows users' text with invisible characters spelled out, and the page's own notes styled apart.

const CUT = "\x7f";
const UNSEEN = /((?![ \n\t])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}])/u;
const UNSEEN_OR_SPACING = /([\p{C}\p{Z}\p{Default_Ignorable_Code_Point}])/u;
const SPELLINGS = { " ": "space", "\t": "tab", "\n": "line end", "\r": "CR" };

const aside = (words) => html("span", { class: "aside" }, words);

function spelled(text, pattern = UNSEEN) {
  return text.split(pattern).map((part, index) => {
    if (index % 2 === 0) return part;
    return aside(SPELLINGS[part] ?? `U+${part.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}`);
  });
}

const plainText = (text) => (text.endsWith(CUT) ? [spelled(text.slice(0, -1)), aside("cut")] : spelled(text));

// A text of several lines may be a board, so it scrolls sideways instead of wrapping.
const unbrokenText = (text) => (text.trim().split("\n").length > 2 ? html("div", { class: "rows" }, plainText(text)) : plainText(text));

const numberedLine = (number, content, kind = "") =>
  html("div", { class: `line ${kind}` }, html("span", { class: "number" }, String(number)), html("span", {}, content));

// Shows the expected or the actual excerpt of a difference, with the differing part marked.
function excerptView({ before, marked, after, line, isCutBefore, isCutAfter }) {
  const pattern = marked.trim() ? UNSEEN : UNSEEN_OR_SPACING;
  const mark = html("mark", {}, marked ? spelled(marked, pattern) : aside("ends here"));
  const more = (isCut) => isCut && aside("more");
  if (line === null) {
    return [more(isCutBefore), spelled(before), mark, spelled(after), more(isCutAfter)];
  }
  const earlier = before.split("\n");
  const later = after.split("\n");
  const start = earlier.pop();
  const end = marked.endsWith("\n") ? "" : later.shift();
  const markedLine = line + earlier.length;
  const next = markedLine + 1 + (marked.slice(0, -1).match(/\n/g)?.length ?? 0);
  const isWithinLine = isCutBefore && earlier.length === 0 && start !== "";
  const content = [more(isWithinLine), spelled(start), mark, spelled(end), more(isCutAfter && later.length === 0)];
  return [
    earlier.map((text, index) => numberedLine(line + index, spelled(text))),
    numberedLine(markedLine, content, "differs"),
    after && later.map((text, index) => numberedLine(next + index, spelled(text))),
  ];
}

// Each line starts with its writer's name, except the "..." that stands for omitted lines.
function conversationView(text) {
  const turns = text.split("\n").map((line) => {
    const [, who, words] = line.match(/^ *(\w+): ?(.*)$/s) ?? [];
    if (!who) return html("div", {}, aside("earlier lines are left out"));
    return html("div", { class: `turn ${who}` }, quiet(who), html("span", {}, spelled(words)));
  });
  return html("div", { class: "rows" }, turns);
}
