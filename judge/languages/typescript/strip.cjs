// Removes a file's types with Node alone. Its arguments are that file, and the file to write.
"use strict";

const { readFileSync, writeFileSync } = require("fs");
const { stripTypeScriptTypes } = require("module");

const [source, output] = process.argv.slice(2);
const text = readFileSync(source, "utf8");

// Blanking the types moves no line. An enum or a parameter property must be rewritten, with a map.
function strip() {
  try {
    return stripTypeScriptTypes(text);
  } catch (error) {
    let code;
    try {
      code = stripTypeScriptTypes(text, { mode: "transform", sourceMap: true, sourceUrl: source });
    } catch (other) {
      throw other.code === "ERR_INVALID_ARG_VALUE" ? error : other; // This Node only blanks.
    }
    const [, body, map] = /^(.*)\/\/# sourceMappingURL=data:[^,]*,(\S+)/s.exec(code);
    writeFileSync(`${output}.map`, Buffer.from(map, "base64"));
    return body;
  }
}

try {
  writeFileSync(output, strip());
} catch (error) {
  console.error(error.stack.replace(/\n +at .*/g, "").replace(/Error \[\w+\]:/, "Error:"));
  process.exitCode = 1;
}
