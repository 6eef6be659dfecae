import type { Decision } from "approval-card-kit/core";
import { parseProposal } from "approval-card-kit/core";

export const PAYMENT = { payee: "Ana", amount: 40, account: { id: "acct-7731", name: "Savings" } };
export const LONG_ID = '{"id":9007199254740993,"note":"a"}';

export const PAYMENT_SCHEMA = {
  type: "object",
  properties: { payee: { type: "string" }, amount: { type: "number", maximum: 100 } },
  required: ["payee", "amount"],
};

export const EDITABLE = {
  type: "object",
  properties: { approved: { type: "boolean" }, editedArgs: { type: "object" } },
  required: ["approved"],
};

export function agUiPause(extras: object = {}, input: object | string = PAYMENT): any {
  const text = typeof input === "string" ? input : JSON.stringify(input);
  const call = { id: "c1", type: "function", function: { name: "pay", arguments: text } };
  return {
    interrupts: [{ id: "i1", reason: "tool_call", toolCallId: "c1", ...extras }],
    messages: [{ id: "m1", role: "assistant", toolCalls: [call] }],
  };
}

export function aiSdkPart(extras: object = {}, approval: object = {}): any {
  const part = { type: "tool-pay", toolCallId: "c1", state: "approval-requested", input: PAYMENT };
  return { ...part, approval: { id: "a1", ...approval }, ...extras };
}

export function langChainPause(
  calls: object[] = [PAYMENT],
  allowed = ["approve", "edit", "reject"],
): any {
  const description = (args: object) =>
    `Tool execution requires approval\n\nTool: pay\nArgs: ${JSON.stringify(args, null, 2)}`;
  const value = {
    actionRequests: calls.map((args) => ({ name: "pay", args, description: description(args) })),
    reviewConfigs: calls.map(() => ({ actionName: "pay", allowedDecisions: allowed })),
  };
  const tool_calls = calls.map((args, at) => ({ id: `c${at}`, name: "pay", args }));
  return { __interrupt__: [{ id: "i1", value }], messages: [{ type: "ai", tool_calls }] };
}

export function openAiPause(...texts: string[]): any {
  const interruptions = texts.map((text, at) => ({
    toolName: "pay",
    agent: { name: "Teller" },
    rawItem: { type: "function_call", callId: `c${at}`, name: "pay", arguments: text },
  }));
  return { interruptions, newItems: [] };
}

export const QUESTION = {
  message: "Which account?",
  requestedSchema: {
    type: "object",
    properties: {
      account: { type: "string", enum: ["a", "b"], default: "a" },
      note: { type: "string" },
    },
    required: ["account"],
  },
};

/** The decision that a card would give. `edits` replaces top-level arguments. */
export function decide(proposal: unknown, action: Decision["action"], edits: any = {}): Decision {
  const { approvalId = "", tool, sheet } = parseProposal(proposal);
  if (action !== "approve") return { approvalId, tool, action };
  const changes = Object.entries<any>(edits).map(([key, to]) => ({ path: [key], to }));
  return { approvalId, tool, action, arguments: { ...sheet.original, ...edits }, changes };
}
