// The "account" of one result: its message, input, answers and difference, and a rerun command.

const LEFT_OUT = "Some details are left out to keep this page small. See results.csv, or run this case alone.";
const SIDES = ["expected", "actual"];

function account(problem, solution, index) {
  const texts = textsOf(problem, solution, index);
  const plain = (label) => texts[label] && labelled(label, plainText(texts[label]));
  const isUnbuilt = verdictOf(solution, index) === "CE";
  const { shown, folded } = isUnbuilt ? {} : inputAndAnswers(problem, texts);
  const rest = [
    texts.exchanges && labelled("exchanges", conversationView(texts.exchanges)),
    plain("printed"),
    isUnbuilt ? texts.traceback && labelled("compiler", plainText(texts.traceback)) : plain("traceback"),
    sourceView(solution, texts.failing),
    labelled("rerun", copyable(rerunCommand(problem, solution, index))),
  ];
  const list = (...items) => html("dl", { class: "texts" }, items);
  return html(
    "div",
    {},
    list(plain("message"), !isUnbuilt && plain("note"), shown, rest),
    folded && html("details", {}, html("summary", {}, "Both answers from their start"), list(folded)),
    !texts.isWhole && html("p", { class: "quiet" }, LEFT_OUT),
  );
}

// If the difference lies deep in the answers, its excerpts come first and the full answers are folded.
function inputAndAnswers(problem, texts) {
  const { difference } = texts;
  const excerpts = difference && SIDES.map((side) => labelled(side, excerptView(difference[side]), difference.place));
  const calls = problem.firstCall !== null && callsView(texts, problem.firstCall);
  if (calls) return { shown: [difference?.expected.line === null && excerpts, labelled("calls", calls)] };

  const input = texts.input && labelled("input", inputView(texts.input, problem.params));
  const marked = Number(difference?.place.match(/^[^[]*\[(\d+)\]/)?.[1]);
  const layouts = SIDES.map((side, at) => layout(texts[side], problem.answer, marked, texts[SIDES[1 - at]]));
  const asText = problem.answer ? valueText : unbrokenText;
  const answers = SIDES.map((side, at) => texts[side] && labelled(side, layouts[at] ?? asText(texts[side])));
  if (!difference) return { shown: [input, answers] };
  // A place such as `[2][7]` is in one item, and its excerpts have only that item.
  const isInItem = /\].|:/.test(difference.place);
  const isLaidOutWhole = layouts.some(Boolean) && !SIDES.some((side) => readList(texts[side])?.isCut);
  if (isLaidOutWhole) return { shown: [input, answers, isInItem && difference.isCut && excerpts] };
  return difference.isCut || isInItem ? { shown: [excerpts, input], folded: answers } : { shown: [input, excerpts] };
}

function copyable(text) {
  const code = html("code", {}, text);
  const onclick = async () => {
    getSelection().selectAllChildren(code);
    // Without the clipboard, as over plain HTTP, the text is at least selected.
    const isCopied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
    button.textContent = isCopied ? "Copied" : "Selected";
  };
  const button = html("button", { class: "plain", "aria-live": "polite", onclick }, "Copy");
  return [code, button];
}

// Scrolls each long list of calls or rows to the place where it differs, and a conversation to its end.
function revealDifferences(root) {
  for (const box of root.querySelectorAll(".exchanges dd")) box.scrollTop = box.scrollHeight;
  for (const box of root.querySelectorAll("dd:has(.differs)")) {
    const [outer, inner] = [box, box.querySelector(".differs")].map((node) => node.getBoundingClientRect());
    if (inner.bottom > outer.bottom) box.scrollTop += inner.top - outer.top - outer.height / 2;
    if (inner.left > outer.right) box.scrollLeft += inner.left - outer.left - outer.width / 2;
  }
}
