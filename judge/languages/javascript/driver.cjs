// Runs a solution, and says how it ended. wire.py and reply.py describe what it reads and writes.
"use strict";

const { closeSync, readFileSync, readSync, writeSync } = require("fs");

const [REQUEST, ANSWER, READY, PROCEED] = [3, 4, 5, 6];
const SCOPE = "__judge_scope";
const MAX_MESSAGE = 1000;
const { stringify } = JSON;
const cpuUsage = process.cpuUsage.bind(process);
const leave = process.reallyExit.bind(process);

let request = readFileSync(`${__dirname}/_judge.plan`);
let unread = 0;
const advance = (size) => (unread += size) - size;
const readers = {
  int: () => request.readInt32BE(advance(4)),
  long: () => request.readBigInt64BE(advance(8)),
  double: () => request.readDoubleBE(advance(8)),
  bool: () => request[advance(1)] !== 0,
  char: () => String.fromCodePoint(readers.int()),
  string: () => request.toString("utf8", advance(readers.int()), unread),
  bigint: () => BigInt(readers.string()),
  array: (readItem) => {
    const items = [];
    for (let left = readers.int(); left > 0; left--) items.push(readItem());
    return items;
  },
};
const readType = () => ({ tag: readers.string(), parts: readers.array(readType) });
const reader = ({ tag, parts }) => readers[tag].bind(null, ...parts.map(reader));

const [[file, fileName, notFound], classes, names] = [0, 1, 2].map(() =>
  readers.array(readers.string),
);
const [returns, ...params] = readers.array(readType);
const path = `${__dirname}/${file}`;
const isModule = file.endsWith(".mjs");
let began;
let isLoading = false;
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

function sendHead(fields) {
  send(stringify({ time_ms: cpuMs() - began, ...fields }), true);
}

// A value is written as what it is. One level below what `type` declares, an array, which may
// contain itself, is only named.
function sendValue(value, type) {
  const kind = typeof value;
  if (kind === "number") {
    // Past 2^53, a number's own text has zeros in place of its last digits.
    if (type?.tag === "double") send(Object.is(value, -0) ? "-0.0" : `${value}`);
    else send(`${Math.abs(value) > 2 ** 53 && Number.isFinite(value) ? BigInt(value) : value}`);
  } else if (kind === "bigint" || kind === "boolean" || value === null) {
    send(`${value}`);
  } else if (kind === "string") {
    send(stringify(value));
  } else if (type && (Array.isArray(value) || ArrayBuffer.isView(value))) {
    send("[");
    for (let i = 0; i < value.length; i++) {
      if (i) send(",");
      sendValue(value[i], type.parts[0]);
    }
    send("]");
  } else {
    send(stringify({ object: `${(kind === "object" && value.constructor?.name) || kind}` }));
  }
}

function ownFrames(stack) {
  const frames = [];
  for (const line of `${stack}`.split("\n").slice(-100)) {
    const frame = /^ +at (?:(?:async |new )?(\S+) .*?\()?.*\/([^/]+):(\d+):\d+\)?$/.exec(line);
    if (!frame || frame[2] !== file) continue;
    const name = (frame[1] ?? "").replace(/^Object\.(<anonymous>)?/, "");
    frames.unshift([fileName, Number(frame[3]), name]);
  }
  return frames;
}

function fail(failure, message, stack) {
  try {
    sendHead({ failure, message: message.slice(0, MAX_MESSAGE), frames: ownFrames(stack) });
  } finally {
    leave(1);
  }
}

function causeOf(error) {
  if (/MODULE_NOT_FOUND$/.test(error?.code)) return "only Node's own modules can be imported";
  const source = isLoading ? readFileSync(path, "utf8") : "";
  if (/stdin|readFileSync\(0/.test(source) && !source.includes("require.main")) {
    const advice = isModule ? "remove it" : "put it under `if (require.main === module)`";
    return `top-level code read input, which a function's cases lack: ${advice}`;
  }
}

function crash(error) {
  const isError = error instanceof Error;
  const text = isError ? `${error}` : `threw ${require("util").inspect(error)}`;
  const cause = causeOf(error);
  const message = cause ? `${text.replace(/\n.*| imported from .*/s, "")}; ${cause}` : text;
  const wasRefused = error instanceof RangeError && /allocation failed|to allocate/.test(message);
  fail(wasRefused ? "memory" : "exception", message, isError ? error.stack : "");
}

const isFunction = (it) => typeof it === "function";
const isClass = (it) => isFunction(it) && /^class\b/.test(Function.prototype.toString.call(it));
const methodOf = (holder) => names.find((name) => isFunction(holder?.[name]));

// Return the function, bound to an instance if it is a method. It may be exported with no name.
function find(exported, builtIn) {
  const scopes = [globalThis[SCOPE], exported, exported?.default];
  const called = (wanted) => wanted.flatMap((name) => scopes.map((scope) => scope?.[name]));
  for (const owner of [...called(classes), ...scopes.filter(isClass)]) {
    // A method may be static, or a field, which only an instance has.
    const holder = owner?.prototype && !methodOf(owner) ? new owner() : owner;
    if (methodOf(holder)) return holder[methodOf(holder)].bind(holder);
  }
  const isOwn = (it) => isFunction(it) && !isClass(it) && !builtIn.includes(it);
  return [...called(names), ...scopes].find(isOwn);
}

async function call(load) {
  [request, unread] = [readFileSync(REQUEST), 0];
  const args = params.map((type) => reader(type)());
  const builtIn = names.flatMap((name) => [globalThis[name], Object.prototype[name]]);
  process.on("exit", () => {
    fail("exception", "exited instead of returning", new Error().stack);
  });
  began = cpuMs();
  isLoading = true;
  const exported = isModule ? await load() : load();
  isLoading = false;
  const found = find(exported, builtIn);
  if (!found) fail("missing", notFound, "");
  let answer = found(...args);
  if (answer instanceof Promise) answer = await answer;
  sendHead({});
  send("\n");
  sendValue(answer, returns);
  send("", true);
  leave(0);
}

function runProgram() {
  process.on("exit", () => sendHead({}));
  process.argv[1] = path;
  began = cpuMs();
  require("module").runMain(path);
}

// Node's own reads /proc, which confinement refuses. The peak stands in for the resident size.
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
  const url = isModule && require("url").pathToFileURL(path);
  writeSync(READY, ".");
  readSync(PROCEED, Buffer.alloc(1));
  [READY, PROCEED].forEach((descriptor) => closeSync(descriptor));
  if (returns) call(() => (isModule ? import(url) : require(path))).catch(crash);
  else runProgram();
}

// The loader of ES modules is part of the runtime, so it starts before anything is charged.
if (isModule) import("node:fs").then(() => setImmediate(start));
else start();
