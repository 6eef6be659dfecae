import type { Decision } from "../../core/decision/decision.js";
import { isObject, member, valueAt, type Json, type JsonObject } from "../../core/json/value.js";
import type { Offer } from "../../core/proposal/wire.js";
import { admits, readReplySchema } from "../shared/branches.js";
import { editedArguments } from "../shared/decisions.js";
import { listOf } from "../shared/loose.js";

/** What an interrupt's `responseSchema` lets a reply say. */
export type ReplyShape =
  | { kind: "approval"; offers: Offer[]; takesEdits: boolean; argsSchema?: JsonObject }
  | { kind: "boolean" }
  /** `isWrapped`: the answer is no object, so the form holds it under the key `answer`. */
  | { kind: "question"; form: JsonObject; isWrapped: boolean };

const APPROVAL_KEYS: unknown[] = ["approved", "editedArgs"];

export function readReplyShape(
  schema: Json | undefined,
  reason: unknown,
  isCall: boolean,
): ReplyShape {
  if (!isObject(schema) || Object.keys(schema).length === 0) {
    if (isCall) return { kind: "approval", offers: ["approve", "reject"], takesEdits: false };
    return reason === "input_required" ? wrapped({ type: "string" }) : { kind: "boolean" };
  }
  if (schema.type === "boolean") return { kind: "boolean" };

  const reader = readReplySchema(schema);
  const branches = reader.branches(schema);
  const property = (branch: Json | undefined, key: string): Json | undefined =>
    valueAt(branch, ["properties", key]) ?? undefined;
  const branchFor = (approved: boolean): JsonObject | undefined =>
    branches.find(
      (branch) =>
        admits(property(branch, "approved"), approved) &&
        listOf(branch.required).every((key) => key === "approved"),
    );
  const [yes, no] = [branchFor(true), branchFor(false)];
  // With no call to show, any further property is part of the question.
  const asksMore = Object.keys(yes?.properties ?? {}).some(
    (key) => !APPROVAL_KEYS.includes(key) && key !== "reason",
  );
  if (!yes || (asksMore && !isCall)) {
    const isForm = branches.some(({ type, properties }) => type === "object" || properties);
    return isForm ? { kind: "question", form: schema, isWrapped: false } : wrapped(schema);
  }
  const edited = branches
    .filter((branch) => admits(property(branch, "approved"), true))
    .map((branch) => property(branch, "editedArgs"))
    .find(Boolean);
  const offers: Offer[] = ["approve"];
  if (no) offers.push("reject");
  if (property(no, "reason")) offers.push("reason");
  return { kind: "approval", offers, takesEdits: Boolean(edited), argsSchema: reader.lift(edited) };
}

function wrapped({ $defs, ...answer }: JsonObject): ReplyShape {
  const form = { type: "object", properties: { answer }, required: ["answer"] };
  return { kind: "question", form: $defs ? { ...form, $defs } : form, isWrapped: true };
}

/** The payload that says this decision, or `undefined` where only cancelling can. */
export function payloadFor(shape: ReplyShape, decision: Decision): Json | undefined {
  if (decision.action === "dismiss") return undefined;
  if (shape.kind === "boolean") return decision.action === "approve";
  if (shape.kind === "question") {
    if (decision.action === "reject") return undefined;
    return shape.isWrapped ? member(decision.arguments, "answer") : decision.arguments;
  }
  if (decision.action === "reject") {
    const { reason } = decision;
    if (!shape.offers.includes("reject")) return undefined;
    return { approved: false, ...(reason && shape.offers.includes("reason") && { reason }) };
  }
  const editedArgs = editedArguments(decision);
  // Approving without the edits would run something that the person did not approve.
  if (editedArgs && !shape.takesEdits) return undefined;
  return { approved: true, ...(editedArgs && { editedArgs }) };
}
