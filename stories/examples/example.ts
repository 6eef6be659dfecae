import type { DiagnosticCode, Json, JsonObject, Mode } from "approval-card-kit/core";
import type { Outcome, Proposal, State } from "approval-card-kit/core";
import type { ReplyName } from "./replies.js";

/** What a person does. Controls go by their label and buttons by `data-action`, in any language. */
export type Step =
  | { fill: string; text: string }
  | { choose: string; option: string }
  | { toggle: string }
  | { press: string }
  | { reason: string };

export interface Example<Sent = Proposal | object | string> {
  title: string;
  /** What to look at. */
  about: string;
  /** The `proposal` prop: an object, or JSON text where the spelling matters. */
  proposal: Sent;
  /** The `outcome` prop, as after a reload. */
  outcome?: Outcome;
  /** How the server answers. Default: as the proposal's `effect` suggests. */
  reply?: ReplyName;
  /** Done before the card is shown. */
  steps?: Step[];
  /** Seconds from now to the deadline. */
  expiresIn?: number;
  /** `batch` holds the decision until `others` are decided too; `view` gives no `onDecision`. */
  host?: "batch" | "view";
  /** More proposals, which make it a queue. */
  others?: Proposal[];
  /** What tests expect. Default: editable, pending, and no diagnostic. */
  expects?: { mode?: Mode; state?: State; codes?: DiagnosticCode[] };
}

type Property = [value: Json | undefined, schema: JsonObject];

/** A proposal whose form has one property for each `[value, schema]`. */
export function formProposal(
  envelope: Pick<Proposal, "approvalId" | "tool"> & Partial<Proposal>,
  properties: Record<string, Property>,
  required: string[] = Object.keys(properties),
): Proposal {
  const entries = Object.entries(properties);
  const values = entries.flatMap(([key, [value]]) => (value === undefined ? [] : [[key, value]]));
  return {
    proposalType: "approval.required",
    risk: "low",
    ...envelope,
    arguments: { ...envelope.arguments, ...Object.fromEntries(values) },
    form: {
      type: "object",
      properties: Object.fromEntries(entries.map(([key, [, schema]]) => [key, schema])),
      required,
    },
  };
}

/** Titled choices, from `{value: title}`. */
export function titled(choices: Record<string, string>): JsonObject[] {
  return Object.entries(choices).map(([value, title]) => ({ const: value, title }));
}
