// Runs a solution, and says how it ended. wire.py and reply.py describe what it reads and writes.
"use strict";

const { closeSync, existsSync, fstatSync, readFileSync, readSync, writeSync } = require("fs");

const [REQUEST, ANSWER, READY, PROCEED] = [3, 4, 5, 6];
const SHARED = "+".charCodeAt(0);
const SCOPE = "__judge_scope";
const [RETURN, STDOUT] = [-1, -2];
const [MAX_MESSAGE, WATCHED_CALLS, DETAILED_EXCEPTIONS] = [1000, 4096, 200];
const { stringify } = JSON;
const TypedArray = Object.getPrototypeOf(Int8Array);
const cpuUsage = process.cpuUsage.bind(process);
const leave = process.reallyExit.bind(process);
const { setImmediate } = globalThis;
const { nextTick } = process;
// Node before 17.3 cannot list pending timers and I/O, so there a process runs only one case.
const activeResources = process.getActiveResourcesInfo?.bind(process) ?? (() => ["unknown"]);

let request = readFileSync(`${__dirname}/_judge.plan`);
let unread = 0;
const advance = (size) => (unread += size) - size;
const readers = {
  int: () => request.readInt32BE(advance(4)),
  long: () => (longForm === "number" ? nearestNumber : BigInt)(request.readBigInt64BE(advance(8))),
  double: () => request.readDoubleBE(advance(8)),
  bool: () => request[advance(1)] !== 0,
  char: () => String.fromCodePoint(readers.int()),
  string: () => textAt(advance(readers.int()), unread),
  bigint: () => BigInt(readers.string()),
  array: (readItem) => {
    const items = [];
    for (let left = readers.int(); left > 0; left--) items.push(readItem());
    return items;
  },
  nullable: (read) => (readers.bool() ? read() : null),
  map: (readKey, read) => new Map(readers.array(() => [readKey(), read()])),
  set: (readMember) => new Set(readers.array(readMember)),
  tuple: (...readParts) => readParts.map((read) => read()),
  ListNode: () => readNodes("ListNode", readers.int),
  TreeNode: () => readNodes("TreeNode", () => readers.nullable(readers.int)),
};

function nearestNumber(long) {
  if (BigInt(Number(long)) !== long) remarks.add("a long argument was rounded to a number");
  return Number(long);
}

// Decode UTF-8 that may have lone surrogates, which Node's decoder replaces with U+FFFD.
function textAt(start, end) {
  const text = request.toString("utf8", start, end);
  if (!text.includes("\uFFFD")) return text;
  return request.toString("latin1", start, end).replace(/\xED..|[^\xED]+/g, (part) => {
    const bytes = Buffer.from(part, "latin1");
    if (bytes[0] !== 0xed) return bytes.toString();
    return String.fromCharCode(0xd000 | ((bytes[1] & 0x3f) << 6) | (bytes[2] & 0x3f));
  });
}

const readNodes = (tag, read) =>
  nodes.build(readers.array(read), tag, named([tag]).find(isFunction) ?? nodes.predefined[tag]);
const readType = () => ({ tag: readers.string(), parts: readers.array(readType) });
let takesLong = false;
function reader({ tag, parts }) {
  takesLong = takesLong || tag === "long";
  return readers[tag].bind(null, ...parts.map(reader));
}

const [[file, fileName, longForm, queueForm], classes, notFound, modules] = [0, 1, 2, 3].map(() =>
  readers.array(readers.string),
);
const callees = readers.array(() => ({
  isConstructor: readers.bool(),
  names: readers.array(readers.string),
  readers: readers.array(readType).map(reader),
  parts: readers.array(() => ({ part: readers.int(), type: readType() })),
}));
const path = `${__dirname}/${file}`;
const isModule = file.endsWith(".mjs");
const remarks = new Set();
let began, ended, nodes;
let scopes = [];
let isLoading = false;
let hasReplied = false;
let unsent = "";

function send(text, atOnce) {
  unsent += text;
  if (!atOnce && unsent.length < 1 << 16) return;
  const data = Buffer.from(unsent);
  unsent = "";
  for (let sent = 0; sent < data.length; ) sent += writeSync(ANSWER, data, sent);
}

function cpuMs() {
  const { user, system } = cpuUsage();
  return (user + system) / 1000;
}

function sendSummary(message, fields) {
  message = [message, ...remarks].filter(Boolean).join("; ").slice(0, MAX_MESSAGE);
  send(`\f${stringify({ time_ms: (ended ?? cpuMs()) - began, message, ...fields })}`, true);
}

// Write a value as JSON, by its actual type. An array that is nested deeper than `type` declares
// is written as just its class's name, because it may contain itself.
function sendValue(value, type) {
  const kind = typeof value;
  const tag = type?.tag;
  if (tag === "nullable") {
    sendValue(value ?? null, type.parts[0]);
  } else if (tag === "ListNode" || tag === "TreeNode") {
    sendItems(nodes.flatten(value, tag, remarks), []);
  } else if (kind === "number") {
    send(numberText(value, tag === "double"));
  } else if (kind === "bigint" || kind === "boolean" || value === null) {
    send(`${value}`);
  } else if (kind === "string") {
    send(stringify(value));
  } else if (type && (Array.isArray(value) || value instanceof TypedArray)) {
    sendItems(value, type.parts);
  } else if (tag === "set" && value instanceof Set) {
    sendTagged("set", [...value], type.parts);
  } else if (tag === "map" && (value instanceof Map || isPlainObject(value))) {
    const entries = value instanceof Map ? [...value] : entriesOf(value, type.parts[0].tag);
    sendTagged("dict", entries, [{ tag: "tuple", parts: type.parts }]);
  } else {
    send(stringify({ object: `${(kind === "object" && value.constructor?.name) || kind}` }));
  }
}

function numberText(number, isDouble) {
  if (isDouble && Object.is(number, -0)) return "-0.0";
  if (Math.abs(number) <= 2 ** 53 || !Number.isFinite(number)) return `${number}`;
  // Past 2^53, a number's own text would be read as another integer, which ends in zeros.
  return isDouble ? number.toExponential() : `${BigInt(number)}`;
}

// Whether all that a value holds is in `Object.entries`. That is false of a Date or a WeakMap.
const isPlainObject = (value) =>
  typeof value === "object" &&
  [Object.prototype, null].includes(Object.getPrototypeOf(value)) &&
  Reflect.ownKeys(value).length === Object.keys(value).length;

function sendItems(items, types) {
  send("[");
  for (let i = 0; i < items.length; i++) {
    if (i) send(",");
    sendValue(items[i], types[Math.max(0, Math.min(i, types.length - 1))]);
  }
  send("]");
}

function sendTagged(tag, items, types) {
  send(`{"${tag}":`);
  sendItems(items, types);
  send("}");
}

// Return a plain object's entries, with the keys converted from strings back to the type `tag`.
function entriesOf(object, tag) {
  const restored = (key) => {
    if (tag === "string" || tag === "char") return key;
    if (tag === "double") return `${+key}` === key ? +key : key;
    if (/^(0|-?[1-9]\d*)$/.test(key)) return BigInt(key);
    return key === "true" || (key === "false" ? false : key);
  };
  return Object.entries(object).map(([key, value]) => [restored(key), value]);
}

// Return the file and the line that a place in the main file came from, if that was TypeScript.
let sourceMap;
function origin(line, column) {
  if (!existsSync(`${path}.map`)) return [fileName, line];
  sourceMap = sourceMap ?? new (require("module").SourceMap)(JSON.parse(readFileSync(`${path}.map`)));
  const { originalSource = "", originalLine = -1 } = sourceMap.findEntry(line - 1, column - 1);
  const other = require("path").join(file, "..", originalSource).replace("own-files/", "");
  return [/_judge-[^/]*$/.test(originalSource) ? fileName : other, originalLine + 1];
}

function ownFrames(stack) {
  const frames = [];
  for (const line of `${stack}`.split("\n").slice(-100)) {
    const frame = /^ +at (?:(?:async |new )?(\S+) .*?\()?.*\/(own-files\/.+):(\d+):(\d+)\)?$/.exec(line);
    if (!frame) continue;
    const [row, column] = frame.slice(3).map(Number);
    const place = frame[2] === file ? origin(row, column) : [frame[2].replace("own-files/", ""), row];
    const name = (frame[1] ?? "").replace(/^Object\.(<anonymous>)?/, "");
    frames.unshift([...place, name]);
  }
  return frames;
}

function fail(failure, message, stack) {
  if (hasReplied) leave(0);
  try {
    sendSummary(message, { failure, frames: ownFrames(stack), is_loading: isLoading });
  } finally {
    leave(1);
  }
}

function causeOf(error) {
  if (/MODULE_NOT_FOUND$/.test(error?.code)) return "only Node's own modules can be imported";
  if (/BigInt/.test(error?.message) && longForm === "bigint" && takesLong) {
    return "a long arrives as a BigInt, unless the spec says `javascript: {long: number}`";
  }
  const source = isLoading ? readFileSync(path, "utf8") : "";
  if (/stdin|readFileSync\(0/.test(source) && !source.includes("require.main")) {
    const advice = isModule ? "remove it" : "put it under `if (require.main === module)`";
    return `top-level code read input, which a function's cases lack: ${advice}`;
  }
}

function describe(error) {
  const isError = error instanceof Error;
  const text = isError ? `${error}` : `threw ${require("util").inspect(error)}`;
  const cause = causeOf(error);
  const message = cause ? `${text.replace(/\n.*| imported from .*/s, "")}; ${cause}` : text;
  return [message.slice(0, MAX_MESSAGE), isError ? error.stack : ""];
}

const isRangeError = (error, words) => error instanceof RangeError && words.test(error.message);
const isRefusedMemory = (error) => isRangeError(error, /allocation failed|to allocate/);

function crash(error) {
  if (nodes && error instanceof nodes.Unfit) fail("unfit", error.message, "");
  fail(isRefusedMemory(error) ? "memory" : "exception", ...describe(error));
}

// Write an exception. Without `inDetail`, only its classes, to stay within the output limit.
function sendRaised(error, inDetail) {
  const raised = [`${error?.name ?? typeof error}`];
  for (let base = Object(error); (base = Object.getPrototypeOf(base)); ) {
    raised.push(`${base.constructor?.name}`);
  }
  const [message, stack] = inDetail ? describe(error) : [];
  send(stringify(inDetail ? { raised, message, frames: ownFrames(stack) } : { raised }));
}

const isFunction = (value) => typeof value === "function";
const isClass = (value) =>
  isFunction(value) && /^class\b/.test(Function.prototype.toString.call(value));
const named = (names) => names.flatMap((name) => scopes.map((scope) => scope?.[name]));

// Find a function of the solution, bound if it is a method. `instances` has one object per class,
// or the constructed object under the key 0. A lone exported function may have any name.
function find({ isConstructor, names }, instances, builtIn) {
  const isOwn = (value) => isFunction(value) && !builtIn.includes(value);
  const methodOf = (holder) => holder?.[names.find((name) => isFunction(holder?.[name]))];
  if (isConstructor) {
    const Owner = [...named(names), ...scopes].find(isOwn);
    return Owner && ((...args) => void instances.set(0, new Owner(...args)));
  }
  if (instances.has(0)) return methodOf(instances.get(0))?.bind(instances.get(0));
  for (const owner of [...named(classes), ...scopes.filter(isClass)].filter(Boolean)) {
    // A method may be static, or a field, which only an instance has.
    const needsInstance = owner.prototype && !methodOf(owner);
    if (needsInstance && !instances.has(owner)) instances.set(owner, new owner());
    const holder = needsInstance ? instances.get(owner) : owner;
    if (methodOf(holder)) return methodOf(holder).bind(holder);
  }
  const unnamed = callees.length === 1 ? scopes : [];
  return [...named(names), ...unnamed].find((value) => isOwn(value) && !isClass(value));
}

function sendAnswer({ parts }, returned, args, start) {
  if (parts.length !== 1) send(parts.length ? "[" : "null");
  parts.forEach(({ part, type }, index) => {
    if (index) send(",");
    if (part === STDOUT) send(`[${start},${fstatSync(1).size}]`);
    else sendValue(part === RETURN ? returned : args[part], type);
  });
  if (parts.length > 1) send("]");
}

// Read a request, make its calls, and write a line for each. The clock stops while it is read.
async function answerRequest(builtIn) {
  const paused = cpuMs();
  [request, unread] = [readFileSync(REQUEST), 0];
  const [instances, functions] = [new Map(), []];
  for (let number = 0, count = readers.int(), exceptions = 0; number < count; number++) {
    const index = readers.int();
    const callee = callees[index];
    const args = callee.readers.map((read) => read());
    if (!number) began += cpuMs() - paused;
    const call = (functions[index] = functions[index] ?? find(callee, instances, builtIn));
    if (!call) fail("missing", notFound[index], "");
    const start = callee.parts.some(({ part }) => part === STDOUT) && fstatSync(1).size;
    let outcome;
    let hasRaised = false;
    try {
      outcome = call(...args);
      if (outcome instanceof Promise) outcome = await outcome;
    } catch (error) {
      if (isRefusedMemory(error) || isRangeError(error, /^Maximum call stack/)) throw error;
      [outcome, hasRaised] = [error, true];
      if (callee.isConstructor) count = 1;
    }
    if (number === count - 1) ended = cpuMs();
    if (hasRaised) sendRaised(outcome, exceptions++ < DETAILED_EXCEPTIONS);
    else sendAnswer(callee, outcome, args, start);
    send("\n", number < count - 1 && number < WATCHED_CALLS);
  }
}

// Signal that Node has started or the reply is complete. Return whether this process is shared.
const signal = Buffer.alloc(1);
function awaitRequest() {
  writeSync(READY, signal);
  return readSync(PROCEED, signal) === 1 && signal[0] === SHARED;
}

async function serve(load, isShared) {
  const names = callees.flatMap((callee) => callee.names);
  const builtIn = names.flatMap((name) => [globalThis[name], Object.prototype[name]]);
  process.on("exit", () => {
    fail("exception", "exited instead of returning", new Error().stack);
  });
  began = cpuMs();
  isLoading = true;
  const exported = isModule ? await load() : load();
  isLoading = false;
  scopes = [globalThis[SCOPE], exported, exported?.default];
  await null; // Let the promises of top-level code settle before the first case, as for later ones.
  for (;;) {
    // Within a promise's callback, other promises would come before `nextTick`, not after it.
    await new Promise((resolve) => nextTick(() => resolve(answerRequest(builtIn))));
    sendSummary("");
    hasReplied = true;
    // A pending timer would fire during a later case, so exit. Queued callbacks are run now.
    if (!isShared || activeResources().includes("Timeout")) leave(0);
    await new Promise(setImmediate);
    if (activeResources().length || !awaitRequest()) leave(0);
    [hasReplied, began, ended] = [false, cpuMs(), undefined];
    remarks.clear();
  }
}

function runProgram() {
  process.on("exit", () => sendSummary(""));
  process.argv[1] = path;
  began = cpuMs();
  require("module").runMain(path);
}

// Node's `process.memoryUsage` reads /proc, which the sandbox denies. This gives peak RSS as `rss`.
function memoryUsage() {
  const heap = require("v8").getHeapStatistics();
  const [heapTotal, heapUsed] = [heap.total_heap_size, heap.used_heap_size];
  const external = heap.external_memory;
  return { rss: memoryUsage.rss(), heapTotal, heapUsed, external, arrayBuffers: external };
}
memoryUsage.rss = () => process.resourceUsage().maxRSS * 1024;

function start() {
  process.memoryUsage = memoryUsage;
  process.on("uncaughtExceptionMonitor", (error) => {
    if (!process.listenerCount("uncaughtException")) crash(error);
  });
  Error.stackTraceLimit = 30;
  for (const name of modules) {
    const loaded = require(`./_judge/${name}.cjs`);
    Object.assign(globalThis, loaded.predefined);
    if (name === "nodes") nodes = loaded;
    if (name === "queues") loaded.settings.readsEntries = queueForm === "entries";
  }
  const url = isModule && require("url").pathToFileURL(path);
  const isShared = awaitRequest();
  if (!isShared) [READY, PROCEED].forEach((descriptor) => closeSync(descriptor));
  if (callees.length) serve(() => (isModule ? import(url) : require(path)), isShared).catch(crash);
  else runProgram();
}

// Start the ES module loader and its file thread first, so the solution is not charged for them.
if (isModule) import("node:fs").then(({ access }) => access(path, () => setImmediate(start)));
else start();
