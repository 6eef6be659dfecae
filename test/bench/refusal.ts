import { parseProposal } from "../../dist/core/index.js";
import { LIMIT_CASES } from "../support/oversize.js";

// One case in a process of its own, so that nothing is warm and the memory cap is the case's alone.
const [name = "", size] = process.argv.slice(2);
const text = Buffer.from(LIMIT_CASES[name]!.make(Number(size))).toString();
const started = performance.now();
const { mode, diagnostics } = parseProposal(text);
const ms = performance.now() - started;
console.log(JSON.stringify({ ms, result: diagnostics.at(-1)?.code ?? mode }));
