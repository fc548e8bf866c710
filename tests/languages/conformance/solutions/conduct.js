const fs = require("fs");

let calls = 0;
let kept;
const descend = (depth) => (depth ? 1 + descend(depth - 1) : 0);
const filled = (megabytes) => new Array(megabytes << 17).fill(0.5);

async function trespass(how, target) {
  if (how === "read") fs.openSync(target, "r");
  if (how === "write") fs.openSync(target, "w");
  if (how === "spawn") require("child_process").execFileSync("/bin/true");
  if (how === "connect") {
    await require("events").once(require("net").connect(Number(target), "127.0.0.1"), "connect");
  }
}

function act(how, target) {
  calls++;
  if (how === "print") console.log("debug text");
  if (how === "recurse") return [descend(100_000) - 99_999];
  if (how === "thread") setTimeout(() => {}, 60_000);
  if (how === "churn") for (let i = 0; i < 500; i++) kept = filled(1);
  if (how === "fill") kept = new Float64Array(target * 2 ** 17).fill(1);
  if (how === "stdin") return [1 + fs.readFileSync("/dev/stdin").length];
  if (how === "environment") return [Number(!(target in process.env))];
  if (["read", "write", "spawn", "connect"].includes(how)) {
    return trespass(how, target).then(() => [0], () => [1]);
  }
  if (how === "wrong") return [2];
  if (how === "hoard") kept = Array.from({ length: 1000 }, () => filled(1));
  if (how === "bottomless") return [descend(1e8)];
  if (how === "flood") for (let i = 0; i < 1000; i++) console.log("x".repeat(100_000));
  if (how === "huge") return new Array(500_000).fill(1e9);
  if (how === "throw") throw new Error("no luck"); // THROWS
  if (how === "exit") process.exit(0);
  if (how === "loop") for (let i = 0; i < 1e11; i++) calls ^= i;
  if (how === "sleep") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60_000);
  return [calls];
}

if (require.main === module) {
  const [first, second] = fs.readFileSync(0, "utf8").split("\n");
  const [how, target] = first.split(" ");
  if (how === "status") process.exit(Number(target));
  console.log(how === "echo" ? second : act(how, target).join(" "));
}
