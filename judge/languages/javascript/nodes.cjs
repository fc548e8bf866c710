// Reads and writes linked lists and trees, whether their classes are predefined or the solution's.
"use strict";

const MAX_REPEATS = 100000;

function ListNode(val = 0, next = null) {
  this.val = val;
  this.next = next;
}

function TreeNode(val = 0, left = null, right = null) {
  this.val = val;
  this.left = left;
  this.right = right;
}

const LINKS = { ListNode: ["next"], TreeNode: ["left", "right"] };

class Unfit extends Error {}

// Build a list or a tree level by level. A list is a tree with one link per node, and no nulls.
function build(values, tag, Node) {
  const [links, nodes] = [LINKS[tag], []];
  values.forEach((value, at) => {
    if (value === null) return;
    const node = new Node(value);
    node.val = value;
    for (const link of links) node[link] = null;
    if (at) nodes[Math.floor((at - 1) / links.length)][links[(at - 1) % links.length]] = node;
    nodes.push(node);
  });
  return nodes[0] ?? null;
}

// A node may leave out its empty links. But one with only the other kind's links is of that kind.
function isOtherKind(node, tag) {
  const hasLinksOf = (kind) => LINKS[kind].some((link) => link in node);
  return !hasLinksOf(tag) && Object.keys(LINKS).some(hasLinksOf);
}

function valueOf(node, tag) {
  if (typeof node !== "object" || !("val" in node) || isOtherKind(node, tag)) {
    throw new Unfit(`the answer has ${node.constructor?.name}, where ${tag} is expected`);
  }
  if (node.val == null) {
    throw new Unfit(`the answer has a node whose val is ${node.val}, where int is expected`);
  }
  return node.val;
}

function flattenList(node) {
  const [values, seen] = [[], new Map()];
  for (; node != null; node = node.next) {
    if (seen.has(node)) {
      const where = `node ${values.length} leads back to node ${seen.get(node)}`;
      throw new Unfit(`the answer has a list with a cycle: ${where}`);
    }
    seen.set(node, values.push(valueOf(node, "ListNode")));
  }
  return values;
}

// A node that has several parents is written out for each, as LeetCode does.
function flattenTree(root, remarks) {
  const [values, seen] = [[], new Set()];
  let visits = 0;
  for (let level = [root], depth = 1; level.length; depth++) {
    const below = [];
    for (const node of level) {
      values.push(node == null ? null : valueOf(node, "TreeNode"));
      if (node == null) continue;
      if (depth > seen.add(node).size) throw new Unfit("the answer has a tree with a cycle");
      if (++visits - seen.size > MAX_REPEATS) {
        throw new Unfit(
          "the answer has a tree with a cycle, or one that shares nodes over 100,000 times",
        );
      }
      below.push(node.left, node.right);
    }
    level = below;
  }
  if (visits > seen.size) remarks.add("the answer has a tree that shares nodes");
  while (values[values.length - 1] === null) values.pop();
  return values;
}

const flatten = (node, tag, remarks) =>
  tag === "ListNode" ? flattenList(node) : flattenTree(node, remarks);

module.exports = { predefined: { ListNode, TreeNode }, Unfit, build, flatten };
