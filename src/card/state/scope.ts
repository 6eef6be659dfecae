import { createDecisionStore, type DecisionStore } from "../../core/decision/store.js";
import { createDrafts, type Drafts } from "./drafts.js";

/**
 * What cards remember between mounts. Only events and effects write to a scope, so rendering on a
 * server leaves nothing behind for the next request.
 */
export interface Scope {
  decisions: DecisionStore;
  drafts: Drafts;
  /** The proposals whose arrival a screen reader has been told of. */
  announced: Set<string>;
  /** The diagnostics that the host has been told of. */
  reported: Set<string>;
}

export function createScope(): Scope {
  return {
    decisions: createDecisionStore(),
    drafts: createDrafts(),
    announced: new Set(),
    reported: new Set(),
  };
}

let pageScope: Scope | undefined;

/** The scope of cards that have no provider. */
export function defaultScope(): Scope {
  return (pageScope ??= createScope());
}
