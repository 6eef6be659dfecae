import type { ChatEvent } from "../../../src/chat/index.js";

let serial = 0;

export const started: ChatEvent = { type: "RUN_STARTED", threadId: "t", runId: "r" };
export const finished: ChatEvent = { type: "RUN_FINISHED", threadId: "t", runId: "r" };

export const run = (...events: (ChatEvent | ChatEvent[])[]) => [
  started,
  ...events.flat(),
  finished,
];

export function say(text: string | string[], messageId = `m-${++serial}`): ChatEvent[] {
  return [
    { type: "TEXT_MESSAGE_START", messageId, role: "assistant" },
    ...[text].flat().map((delta) => ({ type: "TEXT_MESSAGE_CONTENT", messageId, delta })),
    { type: "TEXT_MESSAGE_END", messageId },
  ];
}

export function call(
  toolCallId: string,
  toolCallName: string,
  values: object | string,
): ChatEvent[] {
  const text = typeof values === "string" ? values : JSON.stringify(values);
  return [
    { type: "TOOL_CALL_START", toolCallId, toolCallName },
    { type: "TOOL_CALL_ARGS", toolCallId, delta: text.slice(0, 5) },
    { type: "TOOL_CALL_ARGS", toolCallId, delta: text.slice(5) },
    { type: "TOOL_CALL_END", toolCallId },
  ];
}

export function result(toolCallId: string, value: object | string): ChatEvent {
  const content = typeof value === "string" ? value : JSON.stringify(value);
  return { type: "TOOL_CALL_RESULT", messageId: `m-${++serial}`, toolCallId, content };
}

export function limitProposal(approvalId = "ap-1", more: object = {}) {
  return {
    proposalType: "approval.required",
    approvalId,
    tool: "setLimit",
    risk: "medium",
    arguments: { cardId: "card-secret-7", limit: 800 },
    fields: [{ label: "Card", value: "Travel card" }],
    form: { type: "object", properties: { limit: { type: "number", title: "Limit" } } },
    ...more,
  };
}

export function propose(approvalId = "ap-1", more: object = {}): ChatEvent[] {
  const id = `call-${++serial}`;
  return [...call(id, "setLimit", { limit: 800 }), result(id, limitProposal(approvalId, more))];
}

export function emailInterrupt(number = 1, more: object = {}) {
  const editedArgs = { type: "object", properties: { to: { type: "string", title: "Recipient" } } };
  return {
    id: `int-${number}`,
    reason: "tool_call",
    toolCallId: `call-${number}`,
    responseSchema: { type: "object", properties: { approved: { type: "boolean" }, editedArgs } },
    ...more,
  };
}

export const interrupted = (...interrupts: object[]): ChatEvent => ({
  ...finished,
  outcome: { type: "interrupt", interrupts },
});

/** A whole run that ends by asking about one email for each number. */
export function askToEmail(numbers = [1], more: object = {}): ChatEvent[] {
  return [
    started,
    ...numbers.flatMap((one) => call(`call-${one}`, "sendEmail", { to: `user${one}@example.com` })),
    interrupted(...numbers.map((one) => emailInterrupt(one, more))),
  ];
}
