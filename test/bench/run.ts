import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { showBounds } from "./bounds.js";
import { startBrowser } from "./measure.js";
import { compareChats, compareForms, compareSizes } from "./peers.js";
import { showScaling } from "./scaling.js";

if (!existsSync(`${import.meta.dirname}/node_modules`)) {
  execFileSync("npm", ["ci"], { cwd: import.meta.dirname, stdio: "inherit" });
}

const parts = {
  sizes: compareSizes,
  forms: compareForms,
  chats: compareChats,
  scaling: showScaling,
  bounds: showBounds,
};
const asked = process.argv.slice(2);
const bench = await startBrowser();
const { version, close } = bench;
console.log(`Chromium ${version}, Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
try {
  for (const [name, run] of Object.entries(parts)) {
    if (asked.length === 0 || asked.includes(name)) await run(bench);
  }
} finally {
  await close();
}
