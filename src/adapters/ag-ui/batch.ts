import type { Decision } from "../../core/decision/decision.js";
import { CHOSEN, UNKNOWN, withoutRetry, type Outcome } from "../../core/decision/outcome.js";
import { tryReadJson } from "../../core/json/read.js";
import { isObject } from "../../core/json/value.js";
import { parseProposal } from "../../core/proposal/parse-proposal.js";
import type { Outcomes } from "../shared/approvals.js";
import { byApprovalId } from "../shared/decisions.js";
import { get, listOf, textAt } from "../shared/loose.js";
import { repeated } from "../shared/proposal-for.js";
import { outcomeOfResult } from "../shared/results.js";
import { readInterrupt, type InterruptOptions, type Reading } from "./read-interrupt.js";
import { payloadFor } from "./reply-shape.js";
import type { AgUiInterrupt, AgUiMessage, AgUiResume } from "./types.js";

export interface InterruptMember {
  interruptId: string;
  approvalId: string;
  toolCallId?: string;
  proposal: unknown;
}

/** What has happened since a batch was answered. */
export interface Resumed {
  /** What was sent. */
  resume: readonly AgUiResume[];
  /** The decisions that it was made from, if still known. They tell a dismissal from a withdrawal. */
  decisions?: readonly Decision[];
  /** The messages that have come since. The whole thread will do if its call ids never repeat. */
  messages: readonly AgUiMessage[];
  /** `broken` is any end but `RUN_FINISHED`: `RUN_ERROR`, an abort or a cut stream. */
  run: "running" | "finished" | "broken";
  /** The approval ids that the agent has asked about again. Only these can reopen after a refusal. */
  askedAgain?: readonly string[];
}

/** The interrupts that ended one run. They are answered together. */
export interface InterruptBatch {
  members: InterruptMember[];
  proposals: unknown[];
  /** TanStack AI resumes only a run whose input has this as its `parentRunId`. */
  parentRunId?: string;
  /** One entry for every interrupt. One that is undecided, expired or invalid is cancelled. */
  resume(decisions: readonly Decision[]): AgUiResume[];
  /** When the last member that can be approved expires: 0 if none can be, `Infinity` for never. */
  openUntil(): number;
  /** By approval id. A call that is still running has none. */
  outcomes(resumed: Resumed): Outcomes;
}

interface Member extends InterruptMember, Reading {
  expiresAt: number;
  isValid: boolean;
  judge: Judge;
}

type Judge = (result: unknown) => Outcome;

/** Turns interrupts into proposals. `messages` holds the calls that they name. It never throws. */
export function readInterrupts(
  interrupts: readonly AgUiInterrupt[],
  messages: readonly AgUiMessage[],
  options: InterruptOptions = {},
): InterruptBatch {
  const members = readMembers(interrupts, messages, options);
  return {
    members,
    proposals: members.map(({ proposal }) => proposal),
    parentRunId: textAt(
      listOf(interrupts)[0],
      "metadata",
      "tanstack:interruptBinding",
      "interruptedRunId",
    ),
    openUntil: () =>
      members.reduce((last, one) => Math.max(last, one.isValid ? one.expiresAt : 0), 0),
    resume(decisions) {
      const decided = byApprovalId(decisions);
      const now = Date.now();
      return members.map(({ interruptId, approvalId, shape, expiresAt, isValid }) => {
        const decision = decided.get(approvalId);
        const counts = decision && now < expiresAt && (isValid || decision.action === "reject");
        const payload = counts ? payloadFor(shape, decision) : undefined;
        return payload === undefined
          ? { interruptId, status: "cancelled" }
          : { interruptId, status: "resolved", payload };
      });
    },
    outcomes(resumed) {
      const sent = new Map(listOf(resumed.resume).map((one) => [get(one, "interruptId"), one]));
      const results = new Map(
        listOf(resumed.messages)
          .filter((message) => get(message, "role") === "tool")
          .map((message) => [textAt(message, "toolCallId") ?? "", message]),
      );
      const decided = byApprovalId(resumed.decisions ?? []);
      const askedAgain = new Set(resumed.askedAgain);
      const known = members.flatMap((member): [string, Outcome][] => {
        const result = member.toolCallId ? results.get(member.toolCallId) : undefined;
        const action = decided.get(member.approvalId)?.action ?? "approve";
        const entry = sent.get(member.interruptId);
        const outcome =
          action === "approve"
            ? outcomeOf(member, entry, result, resumed.run, askedAgain.has(member.approvalId))
            : CHOSEN[action];
        return outcome ? [[member.approvalId, outcome]] : [];
      });
      return Object.fromEntries(known);
    },
  };
}

function readMembers(interrupts: unknown, messages: unknown, options: InterruptOptions): Member[] {
  const calls = new Map(
    listOf(messages)
      .flatMap((message) => listOf(get(message, "toolCalls")))
      .map((call) => [get(call, "id"), get(call, "function")]),
  );
  const members = new Map<string, Member>();
  const approvalIds = new Set<string>();
  for (const interrupt of listOf(interrupts)) {
    const interruptId = get(interrupt, "id");
    if (typeof interruptId !== "string") continue;
    const toolCallId = textAt(interrupt, "toolCallId");
    let reading = readInterrupt(interrupt, toolCallId && calls.get(toolCallId), options);

    if (approvalIds.has(reading.approvalId) || members.has(interruptId)) {
      const approvalId = `${reading.approvalId} (${approvalIds.size + 1})`;
      const proposal = repeated(approvalId);
      reading = { ...reading, approvalId, proposal };
    }
    approvalIds.add(reading.approvalId);
    const { mode, expiresAt = Infinity } = parseProposal(reading.proposal);
    const isValid = mode !== "invalid";
    const judge = judgeFor(reading);
    members.set(interruptId, { ...reading, interruptId, toolCallId, expiresAt, isValid, judge });
  }
  return [...members.values()];
}

/** Remembers the last result, since outcomes are asked for again with each event of a run. */
function judgeFor({ proposal, isCarried }: Reading): Judge {
  let last: { content: unknown; isError: boolean; outcome: Outcome } | undefined;
  return (result) => {
    const content = get(result, "content");
    // TOOL_CALL_RESULT has no way to flag a failure. Only a message in a snapshot has.
    const isError = Boolean(get(result, "error"));
    if (typeof content !== "string" || last?.content !== content || last.isError !== isError) {
      const signs = { isError, mayHideError: true, isStated: isCarried };
      last = { content, isError, outcome: outcomeOfResult(content, proposal, signs) };
    }
    return last.outcome;
  };
}

function outcomeOf(
  { shape, expiresAt, judge }: Member,
  entry: unknown,
  result: unknown,
  run: Resumed["run"],
  isAskedAgain: boolean,
): Outcome | undefined {
  if (get(entry, "status") === "cancelled") {
    return { status: Date.now() >= expiresAt ? "expired" : "withdrawn" };
  }
  const payload = get(entry, "payload");
  const said = shape.kind === "approval" ? get(payload, "approved") : payload;
  // Agents also write a result for a call that was denied.
  if (shape.kind !== "question" && said === false) return CHOSEN.reject;
  if (entry === undefined) return run === "running" ? undefined : UNKNOWN;

  const ran = tryReadJson(shape.kind === "approval" ? (get(payload, "editedArgs") ?? null) : null);
  const sent = isObject(ran) && { arguments: ran };
  // An answer in a shape of the agent's own may have been a no.
  if (result === undefined || shape.kind === "question") {
    if (run === "running") return undefined;
    return { ...sent, ...(run === "finished" ? CHOSEN.approve : UNKNOWN) };
  }
  const outcome = judge(result);
  if (isAskedAgain) return { ...sent, ...outcome };
  // Whether a refused call will be asked about again is known only at the end of the run.
  const isFinal = withoutRetry(outcome) === outcome || run !== "running";
  return isFinal ? { ...sent, ...withoutRetry(outcome) } : undefined;
}
