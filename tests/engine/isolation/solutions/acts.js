let [calls, debt] = [0, 0];
const kept = [];

function act(what, values) {
  console.log(`${what} ${++calls}`);
  const answer = values.reduce((sum, value) => sum + value, debt);
  if (what === "state") debt++;
  if (what === "change") values.length = 0;
  if (what === "leak") kept.push(Buffer.alloc(20 << 20, 1));
  if (what === "hog") kept.push(Buffer.alloc(80 << 20, 1));
  for (let i = 0; what === "loop" && i < 1e10; i++);
  if (what === "exit") process.exit(0);
  if (what === "raise") throw new Error();
  return answer + (what === "wrong");
}
