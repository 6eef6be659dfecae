import { approvalOf, type Decision } from "../../core/decision/decision.js";
import { stateAt } from "../../core/decision/machine.js";
import type { DecisionHandler } from "../../core/decision/store.js";
import type { Edits } from "../../core/form/draft/edits.js";
import { review, type Review } from "../../core/form/draft/review.js";
import type { ParsedProposal } from "../../core/proposal/parse-proposal.js";
import type { Scope } from "./scope.js";

/** Where a decision goes: to the host at once, or into a batch. */
export type Route = DecisionHandler | "hold";

const reviews = new WeakMap<ParsedProposal, { edits: Edits; review: Review }>();

/** A card, its queue and its Approve button all ask, and the rules run once. */
export function reviewOf(proposal: ParsedProposal, edits: Edits): Review {
  let latest = reviews.get(proposal);
  if (latest?.edits !== edits)
    reviews.set(proposal, (latest = { edits, review: review(proposal.sheet, edits) }));
  return latest.review;
}

export function offers(proposal: ParsedProposal, action: Decision["action"]): boolean {
  const isPossible =
    action === "approve" ? proposal.mode !== "invalid" : proposal.approvalId !== undefined;
  return isPossible && proposal.offers.includes(action);
}

/** Makes the decision from the current draft, if nothing stands against it. Tells whether it did. */
export function decide(
  scope: Scope,
  proposal: ParsedProposal,
  action: Decision["action"],
  route: Route,
): boolean {
  const { identity, approvalId = "", tool, expiresAt } = proposal;
  const state = stateAt(scope.decisions.get(identity), expiresAt, Date.now());
  if (state !== "pending" || !offers(proposal, action)) return false;

  const draft = scope.drafts.get(identity);
  let decision: Decision;
  if (action === "approve") {
    const current = reviewOf(proposal, draft.edits);
    if (current.errors.length > 0) return false;
    decision = approvalOf(proposal, current);
  } else {
    const reason = action === "reject" && proposal.offers.includes("reason") && draft.reason.trim();
    decision = { approvalId, tool, action, ...(reason && { reason }) };
  }
  const isMade =
    route === "hold"
      ? scope.decisions.dispatch(identity, { type: "hold", decision })
      : scope.decisions.send([[identity, decision]], ([only]) => route(only as Decision));
  // If the card opens again, a critical approval is confirmed again.
  if (isMade && draft.confirmation)
    scope.drafts.note(proposal, { confirmation: "", attempted: false });
  if (isMade && action === "approve" && proposal.url)
    window.open(proposal.url, "_blank", "noopener,noreferrer");
  return isMade;
}
