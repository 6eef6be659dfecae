import type { Decision } from "../../core/decision/decision.js";
import type { Progress } from "../../core/decision/machine.js";
import { readOutcome, type Outcome, type State } from "../../core/decision/outcome.js";
import type { Change } from "../../core/json/compare.js";
import { tryReadJson } from "../../core/json/read.js";
import { toPlain } from "../../core/json/spelling.js";
import { isObject } from "../../core/json/value.js";
import { writeJson } from "../../core/json/write.js";
import type { ParsedProposal } from "../../core/proposal/parse-proposal.js";
import { textOf } from "./read-messages.js";
import { newId, type ChatMessage } from "./wire.js";

const NAME = "approval-outcome";

/** What the agent is told of a proposal that a tool returned. It is news, never authority. */
export interface OutcomeReport {
  type: "approval.outcome";
  approvalId?: string;
  tool: string;
  toolCallId: string;
  /** What the person chose, if it was decided here. */
  action?: Decision["action"];
  status: State;
  /** Paths alone, when the form has a secret or a mask. */
  changes?: Change[];
  reason?: string;
  message?: string;
  reference?: Outcome["reference"];
}

/** The role is `user`: every agent passes that to its model, and it lends the text no authority. */
export function writeOutcomeReport(
  proposal: ParsedProposal,
  toolCallId: string,
  status: State,
  { decision, outcome }: Progress,
): ChatMessage {
  const approval = decision?.action === "approve" ? decision : undefined;
  const conceals = proposal.sheet.form?.hasMasks;
  const changes = conceals ? approval?.changes.map(({ path }) => ({ path })) : approval?.changes;
  const report: OutcomeReport = {
    type: "approval.outcome",
    approvalId: proposal.approvalId,
    tool: proposal.tool,
    toolCallId,
    action: decision?.action,
    status,
    changes: changes?.length ? changes : undefined,
    reason: decision?.action === "reject" ? decision.reason : undefined,
    message: outcome?.message,
    reference: outcome?.reference,
  };
  const ran = conceals ? undefined : (outcome?.arguments ?? approval?.arguments);
  const receipt = writeJson({ ...outcome, status, arguments: ran });
  const content = writeJson(report);
  return { id: `${NAME}-${newId()}`, role: "user", name: NAME, content, metadata: { receipt } };
}

/** By id or name, which nothing typed in the composer can set. */
export function isOutcomeReport({ id, role, name }: ChatMessage): boolean {
  return role === "user" && (name === NAME || id.startsWith(`${NAME}-`));
}

/** The report in a message, or `undefined` for any other message. */
export function readOutcomeReport(message: ChatMessage): OutcomeReport | undefined {
  const json = isOutcomeReport(message) ? tryReadJson(textOf(message)) : undefined;
  const status = readOutcome(json)?.status;
  if (!isObject(json) || json.type !== "approval.outcome" || !status) return undefined;
  return { ...(toPlain(json) as unknown as OutcomeReport), status };
}
