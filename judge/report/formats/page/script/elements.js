// Makes elements. Users' text only ever becomes text nodes and attribute values.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const badge = (verdict) => html("span", { class: `verdict ${verdict ?? ""}` }, verdict ?? "…");
const quiet = (...children) => html("span", { class: "quiet" }, children);
const breakable = (path) => path.split(/(?<=[/_])/).map((part) => [part, html("wbr")]);
const labelled = (label, content, remark) =>
  html("div", { class: label }, html("dt", {}, label, remark && html("span", {}, ` · ${remark}`)), html("dd", {}, content));

function table(attributes, headings, rows) {
  const cells = headings.map((heading) => (heading instanceof Node ? heading : html("th", { scope: "col" }, heading)));
  return html("table", attributes, html("thead", {}, html("tr", {}, cells)), html("tbody", {}, rows));
}
