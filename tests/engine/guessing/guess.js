// With arguments it is an interactor whose number is 37, and without it is a solution.
const lines = require("readline").createInterface({ input: process.stdin });
if (process.argv.length > 2) {
  let turns = 0;
  process.exitCode = 43;
  lines.on("line", (line) => {
    if (turns++ === 7 || process.exitCode === 42) process.exit(43);
    console.log(line < 37 ? ">" : line > 37 ? "<" : "=");
    if (line === "37") process.exitCode = 42;
  });
} else {
  let [low, high, guess] = [1, 100, 50];
  console.log(guess);
  lines.on("line", (reply) => {
    if (reply === "=") process.exit(0);
    if (reply === "<") high = guess - 1;
    else low = guess + 1;
    console.log((guess = (low + high) >> 1));
  });
}
