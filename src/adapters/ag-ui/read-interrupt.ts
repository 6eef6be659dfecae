import { tryReadJson } from "../../core/json/read.js";
import type { JsonObject } from "../../core/json/value.js";
import type { Offer } from "../../core/proposal/wire.js";
import type { AdapterOptions } from "../shared/approvals.js";
import { carriedProposal } from "../shared/carried-proposal.js";
import { get, textAt } from "../shared/loose.js";
import { proposalFor, unreadable, type Call, type Edits } from "../shared/proposal-for.js";
import { questionAbout, questionFor } from "../shared/question.js";
import { readReplyShape, type ReplyShape } from "./reply-shape.js";

export interface InterruptOptions extends AdapterOptions {
  /**
   * Goes before each interrupt's id to make its approval id. Set it to the run's id if the agent
   * numbers its interrupts afresh in each thread. A proposal in `metadata` keeps its own id.
   */
  idPrefix?: string;
  /** The resume is written with `writeJson`, so an edit can carry 64-bit numbers. Default: false. */
  exactNumbers?: boolean;
}

const QUESTION_OFFERS: Offer[] = ["approve", "dismiss"];

export interface Reading {
  approvalId: string;
  proposal: unknown;
  shape: ReplyShape;
  /** The agent wrote the proposal itself. */
  isCarried?: boolean;
}

/** `toolCall` is the `function` of the call that the interrupt names, if the messages have it. */
export function readInterrupt(
  interrupt: unknown,
  toolCall: unknown,
  options: InterruptOptions,
): Reading {
  const approvalId = (options.idPrefix ?? "") + (textAt(interrupt, "id") ?? "");
  const metadata = get(interrupt, "metadata");
  const carried = get(metadata, "proposalType") ? metadata : get(metadata, "proposal");
  const reason = get(interrupt, "reason");
  const isCall = carried != null || reason === "tool_call" || !!textAt(interrupt, "toolCallId");
  const shape = readReplyShape(tryReadJson(get(interrupt, "responseSchema")), reason, isCall);
  const edits: Edits = options.exactNumbers ? "exact" : "plain";
  const offers: Offer[] = shape.kind === "approval" ? shape.offers : ["approve", "reject"];
  const common = {
    approvalId,
    message: textAt(interrupt, "message"),
    expiresAt: deadlineOf(textAt(interrupt, "expiresAt")),
    edits: shape.kind === "approval" && shape.takesEdits ? edits : "none",
    offers: [...offers, "dismiss"],
  } satisfies Partial<Call>;

  if (carried != null) {
    const sent = tryReadJson(carried);
    if (shape.kind === "question" && get(sent, "proposalType") !== "input.required") {
      const fault = "Its responseSchema has no way to approve the proposal.";
      return { approvalId, shape, proposal: unreadable(common, fault) };
    }
    // A server that writes its own proposal asks for a Dismiss button if it wants one.
    const listsOffers = get(sent, "offers") != null || !offers.includes("reject");
    const own = {
      ...common,
      offers: listsOffers ? common.offers : offers,
      ...(shape.kind === "question" && { edits }),
    } as const;
    return { shape, isCarried: true, ...carriedProposal(carried, own, options) };
  }

  const call: Call = isCall
    ? {
        ...common,
        // TanStack AI repeats the call in `metadata`.
        tool: textAt(toolCall, "name") ?? textAt(metadata, "toolName"),
        arguments: get(toolCall, "arguments") ?? get(metadata, "input"),
        schema: argumentsSchema(shape) ?? get(metadata, "inputSchema"),
      }
    : { ...common, tool: textAt(interrupt, "reason") ?? "confirmation", arguments: {} };
  if (shape.kind !== "question") {
    // With no call and no message, there is nothing to approve.
    const isBlank = !isCall && !call.message;
    const request = isCall ? call : { ...call, edits: "none" as const };
    return {
      approvalId,
      shape,
      proposal: isBlank
        ? unreadable(call, "It has neither a call nor a message.")
        : proposalFor(request, options),
    };
  }

  const question = { ...call, schema: shape.form, edits, offers: QUESTION_OFFERS };
  const proposal = isCall ? questionAbout(call, question, options) : questionFor(question, options);
  return { approvalId, shape, proposal };
}

function argumentsSchema(shape: ReplyShape): JsonObject | undefined {
  const schema = shape.kind === "approval" ? shape.argsSchema : undefined;
  return (schema?.properties ?? schema?.allOf ?? schema?.oneOf ?? schema?.anyOf)
    ? schema
    : undefined;
}

/** AG-UI's client reads a deadline with `Date`, which takes more forms than RFC 3339. */
function deadlineOf(text: string | undefined): string | undefined {
  return new Date(text ?? "").toJSON() ?? text;
}
