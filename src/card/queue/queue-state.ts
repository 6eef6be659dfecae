import type { Decision } from "../../core/decision/decision.js";
import { isOpen, stateAt } from "../../core/decision/machine.js";
import type { State } from "../../core/decision/outcome.js";
import type { BatchHandler } from "../../core/decision/store.js";
import { findCautions } from "../../core/proposal/cautions.js";
import type { ParsedProposal } from "../../core/proposal/parse-proposal.js";
import { offers, reviewOf } from "../state/decide.js";
import type { Scope } from "../state/scope.js";
import { withOutcome } from "../state/use-record.js";

export interface Member {
  proposal: ParsedProposal;
  outcome: unknown;
}

export function stateOf(scope: Scope, { proposal, outcome }: Member, now: number): State {
  return stateAt(
    withOutcome(scope.decisions.get(proposal.identity), outcome),
    proposal.expiresAt,
    now,
  );
}

/** An invalid member can be rejected, but nothing waits for it. */
export function isWaiting(scope: Scope, member: Member, now: number): boolean {
  return member.proposal.mode !== "invalid" && stateOf(scope, member, now) === "pending";
}

/** Whether "Approve all" may cover a waiting card: nothing on it calls for a closer look. */
export function isRoutine(scope: Scope, { proposal, outcome }: Member): boolean {
  const { risk, type, diagnostics, identity } = proposal;
  if ((risk !== "low" && risk !== "medium") || type !== "approval.required") return false;
  const draft = scope.drafts.get(identity);
  const wasRefused = withOutcome(scope.decisions.get(identity), outcome).outcome !== undefined;
  // Someone who has written a reason for rejecting does not mean to approve.
  if (diagnostics.length > 0 || wasRefused || draft.replaced || draft.reason.trim()) return false;
  const { rows, errors } = reviewOf(proposal, draft.edits);
  const { disguised, concealed } = findCautions(proposal, rows);
  return offers(proposal, "approve") && errors.length === 0 && !disguised && !concealed;
}

/** Hands the held decisions over, once no member is left to decide. */
export function sendWhenWhole(scope: Scope, members: Member[], onBatch: BatchHandler): void {
  const now = Date.now();
  if (members.some((member) => isWaiting(scope, member, now))) return;
  const held: [string, Decision][] = [];
  const leftOut: Member[] = [];
  for (const member of members) {
    const state = stateOf(scope, member, now);
    const { identity } = member.proposal;
    const { decision } = scope.decisions.get(identity);
    // A proposal can turn invalid while its approval is held.
    if (state === "held" && decision && offers(member.proposal, decision.action))
      held.push([identity, decision]);
    else if (isOpen(state)) leftOut.push(member);
  }
  if (held.length === 0) return;
  for (const { proposal } of leftOut) {
    scope.decisions.dispatch(proposal.identity, {
      type: "record",
      outcome: { status: "withdrawn" },
    });
  }
  scope.decisions.send(held, onBatch);
}
