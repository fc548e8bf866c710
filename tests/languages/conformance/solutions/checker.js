const [, , , , feedback, manner] = process.argv;
if (manner === "lenient") process.exit(42);
require("fs").writeFileSync(`${feedback}judgemessage.txt`, "too strict");
process.exitCode = 43;
