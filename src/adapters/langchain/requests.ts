import { canonical } from "../../core/json/compare.js";
import { tryReadJson } from "../../core/json/read.js";
import { isObject, valueAt, type Json } from "../../core/json/value.js";
import type { Offer } from "../../core/proposal/wire.js";
import type { AdapterOptions } from "../shared/approvals.js";
import { admits, readReplySchema } from "../shared/branches.js";
import { get, listOf, textAt } from "../shared/loose.js";
import { listIn } from "../shared/maps.js";
import { proposalFor, type Call } from "../shared/proposal-for.js";
import { questionAbout } from "../shared/question.js";
import type { Request } from "../shared/run-store.js";
import { readTurns, type Turn } from "./history.js";

export interface Action extends Request {
  interruptId?: string;
  toolCallId?: string;
  /** The id of the message that made the call. */
  turnId?: string;
  name?: string;
  allowed: readonly unknown[];
  /** How this graph spells the edited action. Some clients add the other spelling, hiding which. */
  editKeys: string[];
}

type Review = Pick<Action, "allowed"> & { schema?: unknown };

const DECISION_TYPES = ["approve", "edit", "reject", "respond"];
const USUAL_DECISIONS = ["approve", "reject"];
const DEFAULT_PREFIX = "Tool execution requires approval";
const ANSWER_FORM = {
  type: "object",
  properties: { answer: { type: "string", minLength: 1 } },
  required: ["answer"],
};

/** The calls in a run's interrupts. An interrupt that is no approval request is left to the host. */
export function readActions(run: unknown, options: AdapterOptions): Action[] {
  const turn = readTurns(get(run, "messages")).at(-1);
  const callIdFor = callIds(turn);
  const turnOf = (callId?: string): string | undefined =>
    turn?.calls.has(callId) ? turn.id : undefined;
  return listOf(get(run, "__interrupt__")).flatMap((interrupt): Action[] => {
    const interruptId = textAt(interrupt, "id");
    const value = get(interrupt, "value");
    if (get(value, "type") === "tool_approval") {
      const toolCallId = textAt(value, "tool_call_id");
      const review = readDecisionSchema(get(interrupt, "response_schema"));
      const id = interruptId ?? toolCallId ?? "call";
      const place = { id, interruptId, toolCallId, isBatched: false, editKeys: ["edited_action"] };
      return [{ ...place, turnId: turnOf(toolCallId), ...describe(value, review, options) }];
    }
    const [camel, snake] = [get(value, "actionRequests"), get(value, "action_requests")];
    const editKeys = [...(camel ? ["editedAction"] : []), ...(snake ? ["edited_action"] : [])];
    const configs = listOf(get(value, "reviewConfigs") ?? get(value, "review_configs"));
    const nameIn = (config: unknown): unknown => either(config, "actionName", "action_name");
    const byName = new Map(configs.map((config) => [nameIn(config), config]));
    return [camel ?? snake ?? []].flat().map((request, at) => {
      const name = get(request, "name");
      const config = nameIn(configs[at]) === name ? configs[at] : byName.get(name);
      const review = {
        allowed: listOf(either(config, "allowedDecisions", "allowed_decisions") ?? USUAL_DECISIONS),
        schema: either(config, "argsSchema", "args_schema"),
      };
      const toolCallId = callIdFor(request);
      const id = `${interruptId ?? toolCallId ?? "call"}:${at}`;
      const place = { id, interruptId, toolCallId, isBatched: true, editKeys };
      return { ...place, turnId: turnOf(toolCallId), ...describe(request, review, options) };
    });
  });
}

function either(holder: unknown, camel: string, snake: string): unknown {
  return get(holder, camel) ?? get(holder, snake);
}

export function takesOnlyAnswers({ allowed }: Pick<Action, "allowed">): boolean {
  return allowed.includes("respond") && !allowed.includes("approve") && !allowed.includes("edit");
}

function describe(
  request: unknown,
  { allowed, schema }: Review,
  options: AdapterOptions,
): Pick<Action, "name" | "call" | "allowed" | "propose"> {
  const name = textAt(request, "name");
  const refusals: Offer[] = allowed.includes("reject") ? ["reject", "reason"] : [];
  const canRun = allowed.includes("approve") || allowed.includes("edit");
  const isDecidable = canRun || refusals.length > 0 || allowed.includes("respond");
  const description = textAt(request, "description")?.split("\n\nTool: ")[0];
  return {
    name,
    call: [name, get(request, "args")],
    allowed,
    propose(approvalId) {
      const call: Call = {
        approvalId,
        tool: name,
        arguments: isDecidable ? get(request, "args") : undefined,
        message: description === DEFAULT_PREFIX ? undefined : description,
        schema,
        edits: allowed.includes("edit") ? "plain" : "none",
        offers: canRun ? ["approve", ...refusals] : refusals,
      };
      if (!takesOnlyAnswers({ allowed })) return proposalFor(call, options);
      const offers: Offer[] = ["approve", ...refusals];
      return questionAbout(call, { ...call, schema: ANSWER_FORM, edits: "plain", offers }, options);
    },
  };
}

/** In per-call mode, the schema of the reply is all that says which decisions are allowed. */
function readDecisionSchema(input: unknown): Review {
  const root = tryReadJson(input ?? null);
  if (!isObject(root)) return { allowed: USUAL_DECISIONS };
  const reader = readReplySchema(root);
  const branchFor = (type: string): Json | undefined =>
    reader.branches(root).find((branch) => admits(valueAt(branch, ["properties", "type"]), type));
  const [action] = reader.branches(valueAt(branchFor("edit"), ["properties", "edited_action"]));
  return {
    allowed: DECISION_TYPES.filter(branchFor),
    schema: reader.lift(valueAt(action, ["properties", "args"])),
  };
}

/** A batched request has no call id, so it is matched to the last calls that the model made. */
function callIds(turn: Turn | undefined): (request: unknown) => string | undefined {
  const keyOf = (call: unknown): string =>
    canonical(tryReadJson([get(call, "name"), get(call, "args")]) ?? null);
  const unused = new Map<string, (string | undefined)[]>();
  for (const [id, call] of turn?.calls ?? []) listIn(unused, keyOf(call)).push(id);
  return (request) => unused.get(keyOf(request))?.shift();
}
