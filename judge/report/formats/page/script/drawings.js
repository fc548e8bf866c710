// Draws a linked list or a tree from its values. `marked` is the index of the value to highlight.

const MOST_NODES = 127;

function listDrawing(values, marked) {
  const nodes = values.map((value, index) => html("li", { class: index === marked && "differs" }, value));
  return html("ol", { class: "linked", "aria-label": "A linked list" }, nodes);
}

// Each node has its path from the root, such as "LR", by which two trees are compared.
function treeNodes(values) {
  const nodes = [];
  const slots = [{ path: "" }];
  values.forEach((value, index) => {
    if (value === "null" || !slots[index]) return;
    const node = { ...slots[index], value };
    nodes.push(node);
    slots.push({ path: `${node.path}L`, parent: node }, { path: `${node.path}R`, parent: node });
  });
  return nodes;
}

// A node is highlighted if the `other` tree has another value in its place, or none.
function treeDrawing(values, other) {
  const nodes = treeNodes(values);
  const theirs = other && new Map(treeNodes(other).map((node) => [node.path, node.value]));
  const width = Math.max(26, ...nodes.map((node) => node.value.length * 8 + 10));
  // "M" sorts between "L" and "R", so this is the order from left to right.
  const inOrder = [...nodes].sort((a, b) => (`${a.path}M` < `${b.path}M` ? -1 : 1));
  inOrder.forEach((node, column) => {
    node.x = 2 + width / 2 + column * (width / 2 + 4);
    node.y = 14 + node.path.length * 38;
  });
  const edges = nodes.filter((node) => node.parent).map(({ x, y, parent }) => `M${parent.x} ${parent.y}L${x} ${y}`);
  const drawn = nodes.map(({ x, y, value, path }) =>
    svg(
      "g",
      { class: Boolean(theirs) && theirs.get(path) !== value && "differs" },
      svg("rect", { x: x - width / 2, y: y - 12, width, height: 24, rx: 12 }),
      svg("text", { x, y }, value),
    ),
  );
  const size = { width: inOrder.at(-1).x + width / 2 + 2, height: nodes.at(-1).y + 14 };
  const label = `A tree of ${nodes.length} nodes`;
  return svg("svg", { class: "tree", role: "img", "aria-label": label, ...size }, svg("path", { d: edges.join("") }), drawn);
}
