// Reads "page, kind, formula" records from standard input, and prints those that KaTeX rejects.
const katex = require(require("node:path").resolve("../book/katex/katex.min.js"));

for (const record of require("node:fs").readFileSync(0, "utf8").split("\0")) {
  const [page, kind, ...tex] = record.split("\t");
  try {
    katex.renderToString(tex.join(" "), { displayMode: kind === "DisplayMath", strict: false });
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    console.log(`${page}\t${message.replace(/\s+/g, " ").replace(/\u0332/g, "")}`);
  }
}
