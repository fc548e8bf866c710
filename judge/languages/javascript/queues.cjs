// The queues that LeetCode predefines. It has had two interfaces to the priority queues, and a
// solution does not say which it was written for, so these take both:
//
//   old       new MinPriorityQueue({ priority }), or enqueue(element, priority); what comes out is
//             { element, priority }. With { compare } in place of that, it is the element itself.
//   current   new PriorityQueue(compare), or new MinPriorityQueue(keyOf); the element comes out.
//
// new MinPriorityQueue() is in both. It is the old one if the solution reads an entry's fields.
"use strict";

const settings = { readsEntries: false };

// A ring buffer, whose capacity is a power of two.
class Ring {
  constructor(elements = []) {
    this.clear();
    for (const element of elements) this._pushBack(element);
  }
  static fromArray(elements) {
    return new this(elements);
  }
  size() {
    return this._size;
  }
  isEmpty() {
    return !this._size;
  }
  front() {
    return this._size ? this._at(0) : null;
  }
  back() {
    return this._size ? this._at(this._size - 1) : null;
  }
  toArray() {
    return Array.from({ length: this._size }, (_, index) => this._at(index));
  }
  clear() {
    [this._slots, this._start, this._size] = [[undefined], 0, 0];
  }
  clone() {
    return new this.constructor(this.toArray());
  }
  _place(index) {
    return (this._start + index) & (this._slots.length - 1);
  }
  _at(index) {
    return this._slots[this._place(index)];
  }
  _makeRoom() {
    if (this._size === this._slots.length) this._slots = this._slots.concat(this._slots);
  }
  _pushBack(element) {
    this._makeRoom();
    this._slots[this._place(this._size++)] = element;
    return this;
  }
  _popFront() {
    if (!this._size) return null;
    const element = this._at(0);
    this._start = this._place(1);
    this._size--;
    return element;
  }
}

class Queue extends Ring {
  enqueue(element) {
    return this._pushBack(element);
  }
  push(element) {
    return this._pushBack(element);
  }
  dequeue() {
    return this._popFront();
  }
  pop() {
    return this._popFront();
  }
}

class Deque extends Ring {
  pushBack(element) {
    return this._pushBack(element);
  }
  pushFront(element) {
    this._makeRoom();
    this._slots[(this._start = this._place(-1))] = element;
    this._size++;
    return this;
  }
  popFront() {
    return this._popFront();
  }
  popBack() {
    return this._size ? this._at(--this._size) : null;
  }
}

// A binary heap.
class PriorityQueue {
  constructor(options, elements = []) {
    this._compare = options?.compare ?? options;
    if (typeof this._compare !== "function") {
      throw new TypeError("PriorityQueue needs a function that compares two elements");
    }
    this._heap = [...elements];
    this.fix();
  }
  static fromArray(elements, options) {
    return new this(options, elements);
  }
  size() {
    return this._heap.length;
  }
  isEmpty() {
    return !this._heap.length;
  }
  front() {
    return this._heap.length ? this._heap[0] : null;
  }
  back() {
    const later = (one, other) => (this._compare(one, other) > 0 ? one : other);
    if (this._heap.length) this._last ??= [this._heap.reduce(later)];
    return this._heap.length ? this._last[0] : null;
  }
  enqueue(element) {
    const heap = this._heap;
    if (this._last && this._compare(element, this._last[0]) > 0) this._last = [element];
    let at = heap.length;
    for (; at && this._compare(heap[(at - 1) >> 1], element) > 0; at = (at - 1) >> 1) {
      heap[at] = heap[(at - 1) >> 1];
    }
    heap[at] = element;
    return this;
  }
  push(element) {
    return this.enqueue(element);
  }
  dequeue() {
    if (!this._heap.length) return null;
    const [first, last] = [this._heap[0], this._heap.pop()];
    if (this._heap.length) this._sink(0, last);
    if (this._last?.[0] === first) this._last = null;
    return first;
  }
  pop() {
    return this.dequeue();
  }
  contains(test) {
    return this._heap.some((element) => test(element));
  }
  remove(test) {
    const [removed, kept] = [[], []];
    for (const element of this.toArray()) (test(element) ? removed : kept).push(element);
    [this._heap, this._last] = [kept, null];
    return removed;
  }
  // Restore the heap order, after elements have changed in place.
  fix() {
    for (let at = (this._heap.length >> 1) - 1; at >= 0; at--) this._sink(at, this._heap[at]);
    this._last = null;
    return this;
  }
  toArray() {
    return [...this._heap].sort((one, other) => (this._compare(one, other) > 0 ? 1 : -1));
  }
  clear() {
    [this._heap, this._last] = [[], null];
  }
  *[Symbol.iterator]() {
    for (let left = this.size(); left > 0; left--) yield this.dequeue();
  }
  _sink(at, element) {
    const heap = this._heap;
    for (let child; (child = 2 * at + 1) < heap.length; at = child) {
      if (child + 1 < heap.length && this._compare(heap[child], heap[child + 1]) > 0) child++;
      if (!(this._compare(element, heap[child]) > 0)) break;
      heap[at] = heap[child];
    }
    heap[at] = element;
  }
}

// The fields that a solution reads may be those of its own objects, beside a current queue. So a
// number or a string that is its own priority comes out as itself, and has an entry's fields too.
function letPrimitivesBeEntries() {
  const field = (convert) => ({
    configurable: true,
    get() {
      return convert(this);
    },
  });
  const fields = { element: field((value) => value), priority: field(Number) };
  for (const kind of [Number, String, BigInt]) Object.defineProperties(kind.prototype, fields);
}

const isPrimitive = (value) => ["number", "string", "bigint"].includes(typeof value);
const numericIfPossible = (value) => (typeof value === "string" && !isNaN(value) ? +value : value);

class Entry {
  constructor(element, priority) {
    this.priority = priority;
    this.element = element;
  }
}

const byKey = (sign) =>
  class extends PriorityQueue {
    constructor(options, elements) {
      const hasKey = typeof options === "function";
      const isOld = options?.priority || (settings.readsEntries && !hasKey && !options?.compare);
      const ownKey = hasKey ? options : isOld ? numericIfPossible : (element) => element;
      const keyOf = (element) => (element instanceof Entry ? element.priority : ownKey(element));
      const compare = (one, other) => {
        const [a, b] = [keyOf(one), keyOf(other)];
        return a > b ? sign : a < b ? -sign : 0;
      };
      super(options?.compare ?? compare, elements);
      this._priorityOf = options?.priority;
      this._isOld = isOld;
      if (isOld && !this._priorityOf) letPrimitivesBeEntries();
    }
    static from(entries) {
      const queue = new this();
      for (const [element, priority] of entries) queue.enqueue(element, priority);
      return queue;
    }
    enqueue(element, given = this._priorityOf?.(element)) {
      if (!this._isOld) return super.enqueue(element);
      const priority = Number(given ?? (isPrimitive(element) ? element : NaN));
      const isOwnEntry = isPrimitive(element) && Number(element) === priority;
      const isBare = !this._priorityOf && (isOwnEntry || Number.isNaN(priority));
      return super.enqueue(isBare ? element : new Entry(element, priority));
    }
  };

class MinPriorityQueue extends byKey(1) {}
class MaxPriorityQueue extends byKey(-1) {}

const predefined = { Queue, Deque, PriorityQueue, MinPriorityQueue, MaxPriorityQueue };
// Node finds the names that an ES module may import by reading this line.
module.exports = { predefined, Queue, Deque, PriorityQueue, MinPriorityQueue, MaxPriorityQueue };
module.exports.settings = settings;
