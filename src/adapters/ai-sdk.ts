import type { Outcome } from "../core/decision/outcome.js";
import { parseProposal } from "../core/proposal/parse-proposal.js";
import { isRequested, isUnanswered, outcomeOf, propose } from "./ai-sdk/parts.js";
import { cancelPause, isBusy, send } from "./ai-sdk/reply.js";
import type { AiSdkChat, AiSdkMessage, AiSdkOptions } from "./ai-sdk/types.js";
import type { Approvals } from "./shared/approvals.js";
import { get, listOf, textAt } from "./shared/loose.js";
import { repeated } from "./shared/proposal-for.js";

export { withdrawApprovals } from "./ai-sdk/reply.js";
export type * from "./ai-sdk/types.js";
export type * from "./shared/approvals.js";

/** Props for `ApprovalQueue`, from the approval parts of a chat. Call it while rendering. */
export function aiSdkApprovals<Message extends AiSdkMessage>(
  chat: AiSdkChat<Message>,
  options: AiSdkOptions = {},
): Approvals {
  const last = chat.messages.at(-1);
  const proposals: unknown[] = [];
  const waiting: unknown[] = [];
  const outcomes = new Map<string, Outcome>();
  for (const message of options.message ? [options.message] : chat.messages) {
    const isLast = get(message, "id") === get(last, "id");
    const parts = listOf(get(message, "parts"));
    const mayStillRun = isLast && (isBusy(chat) || parts.some(isUnanswered));
    const seen = new Set<string>();
    for (const part of parts) {
      const id = textAt(part, "approval", "id");
      if (!id || get(part, "approval", "isAutomatic")) continue;
      // Until the stream ends, more of the batch may come.
      if (isLast && isBusy(chat) && isRequested(part)) continue;
      if (seen.has(id)) {
        proposals.push(repeated(`${id} (${proposals.length + 1})`));
        continue;
      }
      seen.add(id);
      const proposal = propose(part, id, options);
      const outcome = outcomeOf(part, proposal, isLast, mayStillRun);
      proposals.push(proposal);
      if (outcome) outcomes.set(id, outcome);
      else waiting.push(proposal);
    }
  }
  // No card will ever send this batch. The cancelling follows the render, and never a server's.
  if (last && isStuck(last, waiting) && typeof document === "object")
    setTimeout(() => cancelPause(chat, last));
  return {
    proposals,
    outcomes: Object.fromEntries(outcomes),
    onBatch: (decisions) => send(chat, decisions, options),
  };
}

const examined = new WeakSet<AiSdkMessage>();

/** True at most once for a message, since a chat renders for every key that is pressed. */
function isStuck(message: AiSdkMessage, waiting: unknown[]): boolean {
  if (waiting.length === 0 || examined.has(message)) return false;
  examined.add(message);
  return waiting.every((proposal) => parseProposal(proposal).mode === "invalid");
}
