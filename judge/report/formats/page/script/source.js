// Lists a solution's source files, with the line at which it failed marked.

const NO_ROOM_FOR_SOURCE = "The source is left out to keep this page small.";

function listing({ name, text }, failing) {
  const lines = text.replace(/\n$/, "").split("\n").map((line, at) => {
    const hasFailed = name === failing?.file && at + 1 === failing.line;
    return numberedLine(at + 1, plainText(line), hasFailed ? "differs" : "");
  });
  const place = name === failing?.file ? `${name}, line ${failing.line}` : name;
  return labelled("source", html("div", { class: "rows" }, lines), place);
}

// `failing` has a file's name and a line in it. That file comes first.
function sourceView(solution, failing) {
  if (solution.source?.length === 0) return labelled("source", aside(NO_ROOM_FOR_SOURCE));
  const files = filesOf(solution).sort((a, b) => (b.name === failing?.file) - (a.name === failing?.file));
  return files.map((file) => listing(file, failing));
}
