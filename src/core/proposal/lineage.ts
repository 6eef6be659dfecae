import type { ParsedProposal } from "./parse-proposal.js";

/** The same for each version of one request. With no id, a proposal has no other versions. */
export function lineageOf({ source, approvalId, identity }: ParsedProposal): string {
  return JSON.stringify([source, approvalId ?? identity]);
}
