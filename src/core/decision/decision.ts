import { listChanges, type Review } from "../form/draft/review.js";
import type { Change } from "../json/compare.js";
import { toPlain, toSpelled } from "../json/spelling.js";
import type { JsonObject } from "../json/value.js";
import { writeJson } from "../json/write.js";
import type { ParsedProposal } from "../proposal/parse-proposal.js";

export type Decision = { approvalId: string; tool: string } & (
  | { action: "approve"; arguments: JsonObject; changes: Change[] }
  | { action: "reject"; reason?: string }
  | { action: "dismiss" }
);

export function approvalOf(proposal: ParsedProposal, review: Review): Decision {
  const { approvalId = "", tool, sheet } = proposal;
  const changes = listChanges(sheet, review) as unknown as JsonObject[];
  return toPlain({
    approvalId,
    tool,
    action: "approve",
    arguments: review.arguments,
    changes,
  }) as unknown as Decision;
}

export function copyDecision(decision: Decision): Decision {
  return toPlain(toSpelled(decision as unknown as JsonObject)) as Decision;
}

/** The decision as JSON text. Each number keeps its digits, and an untouched one its spelling. */
export function serializeDecision(decision: Decision): string {
  return writeJson(decision);
}
