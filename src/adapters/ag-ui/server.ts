import type { Decision } from "../../core/decision/decision.js";
import { diff } from "../../core/json/compare.js";
import { tryReadJson } from "../../core/json/read.js";
import { toPlain } from "../../core/json/spelling.js";
import { isObject, type JsonObject } from "../../core/json/value.js";
import { writeJson } from "../../core/json/write.js";
import { parseProposal } from "../../core/proposal/parse-proposal.js";
import { get, textAt } from "../shared/loose.js";
import type { AgUiInterrupt, AgUiResume } from "./types.js";

/** For an agent: the interrupt that carries a proposal. Its id is the proposal's. */
export function interruptFor(proposal: object | string, toolCallId?: string): AgUiInterrupt {
  const { approvalId = "", title, expiresAt } = parseProposal(proposal);
  return {
    id: approvalId,
    reason: toolCallId ? "tool_call" : "confirmation",
    message: title,
    ...(toolCallId && { toolCallId }),
    ...(expiresAt !== undefined && { expiresAt: new Date(expiresAt).toISOString() }),
    responseSchema: {
      type: "object",
      properties: {
        approved: { type: "boolean" },
        editedArgs: { type: "object" },
        reason: { type: "string" },
      },
      required: ["approved"],
    },
    // As text, its numbers survive any client's `JSON.parse`.
    metadata: { proposal: typeof proposal === "string" ? proposal : writeJson(proposal) },
  };
}

/**
 * For an agent: the decision in a resume entry, to pass to `verifyDecision`. All that is not a
 * plain approval or rejection is a dismissal.
 */
export function decisionFrom(entry: AgUiResume, proposal: object | string): Decision {
  const { approvalId = "", tool, sheet } = parseProposal(proposal);
  const payload = get(entry, "status") === "resolved" ? get(entry, "payload") : undefined;
  const approved = get(payload, "approved");
  const edited = get(payload, "editedArgs") ?? sheet.original;
  if (approved === false) {
    const reason = textAt(payload, "reason");
    return { approvalId, tool, action: "reject", ...(reason && { reason }) };
  }
  const values = approved === true && isObject(edited) ? tryReadJson(edited) : undefined;
  if (!isObject(values)) return { approvalId, tool, action: "dismiss" };
  const changes = diff(sheet.original, values) as unknown as JsonObject[];
  return toPlain({
    approvalId,
    tool,
    action: "approve",
    arguments: values,
    changes,
  }) as unknown as Decision;
}
