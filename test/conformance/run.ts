import { existsSync } from "node:fs";
import { join } from "node:path";
import { JSDOM } from "jsdom";
import { runSuite } from "./suite.js";

// React and Testing Library look for a page when they are imported.
const { window } = new JSDOM("", { url: "http://127.0.0.1/", pretendToBeVisual: true });
const { document, navigator, HTMLInputElement } = window;
Object.assign(globalThis, { window, document, HTMLInputElement, IS_REACT_ACT_ENVIRONMENT: true });
Object.defineProperty(globalThis, "navigator", { value: navigator });
const { runTools } = await import("./tools.js");

const [folder] = process.argv.slice(2);
const tools = folder ? join(folder, "tools/tools.jsonl") : "test/fixtures/tools.jsonl";
if (!existsSync(tools)) {
  console.error(`${tools} does not exist. Usage: npm run conformance -- [DATA_FOLDER]`);
  process.exit(2);
}

const failures = runTools(tools);
if (folder) failures.push(...runSuite(join(folder, "json-schema-test-suite/tests")));
else console.log("\nNo data folder was given: only the project's own tools were run.");
for (const failure of failures) console.error(`FAILED ${failure}`);
process.exit(failures.length > 0 ? 1 : 0);
