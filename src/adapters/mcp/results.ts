import { UNKNOWN, type Outcome } from "../../core/decision/outcome.js";
import { tryReadJson } from "../../core/json/read.js";
import { get, textsOf } from "../shared/loose.js";
import { outcomeOfResult } from "../shared/results.js";

/**
 * The proposal in a tool's result, or `undefined` if it holds none. It takes an MCP result, its
 * content blocks, or the text that an agent made of either. Text is preferred to
 * `structuredContent`, whose long numbers the client has already rounded.
 */
export function findProposal(result: unknown): string | object | undefined {
  return search(result, 3);
}

function search(value: unknown, depth: number): string | object | undefined {
  if (depth < 0) return undefined;
  if (typeof value === "string") {
    if (!value.includes("proposalType")) return undefined;
    const json = tryReadJson(value);
    // A proposal that is cut short or too large must reach the card, which says so.
    if (json === undefined) return /^\s*\{[^]*"proposalType"\s*:/.test(value) ? value : undefined;
    return get(json, "proposalType") == null ? search(json, depth - 1) : value;
  }
  if (get(value, "proposalType") != null) return value as object;
  const texts = textsOf(get(value, "content") ?? value);
  for (const candidate of [...texts, get(value, "structuredContent")]) {
    const found = candidate == null ? undefined : search(candidate, depth - 1);
    if (found) return found;
  }
  return undefined;
}

/**
 * The outcome in the result of the tool that takes a decision. A tool error is `unknown`.
 *
 * @param proposal What was decided. Its `effect` says what a plain success means.
 */
export function findOutcome(result: unknown, proposal?: unknown): Outcome {
  return result == null ? UNKNOWN : outcomeOfResult(result, proposal, { isStated: true });
}
