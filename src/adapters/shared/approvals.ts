import type { Decision } from "../../core/decision/decision.js";
import type { Outcome } from "../../core/decision/outcome.js";
import type { ProposalOptions } from "../../core/proposal/create-proposal.js";

/** What a host knows about one tool, and its protocol does not say. */
export interface ToolSettings extends Pick<
  ProposalOptions,
  "labels" | "hidden" | "editable" | "risk" | "effect" | "title" | "message"
> {
  /** The input schema, as an object or JSON text, or a Zod schema. It wins over the protocol's. */
  schema?: object | string;
}

/** Settings by tool name. One object serves every adapter. */
export type Tools = Record<string, ToolSettings>;

export interface AdapterOptions {
  tools?: Tools;
  /** Who is asking, as the card names them. */
  source?: string;
  /** Your own words for the two refusals that an adapter makes itself. Default: English. */
  refusals?: { longNumber?: string; incompleteBatch?: string };
}

/** Outcomes by approval id. */
export type Outcomes = Record<string, Outcome>;

/** Props for `ApprovalQueue`. */
export interface Approvals {
  proposals: unknown[];
  outcomes: Outcomes;
  /** Present where each decision can go alone. */
  onDecision?: (decision: Decision) => Promise<Outcome | undefined>;
  /** Present where the decisions must go together. */
  onBatch?: (decisions: Decision[]) => Promise<Outcomes>;
}

/** Approvals that change over time, in the shape that `useSyncExternalStore` takes. */
export interface ApprovalStore {
  subscribe: (listener: () => void) => () => void;
  getSnapshot: () => Approvals;
}
