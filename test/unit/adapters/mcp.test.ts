import { createProposal, parseProposal, writeJson } from "approval-card-kit/core";
import {
  createElicitation,
  findOutcome,
  findProposal,
  PROPOSAL_META_KEY,
} from "approval-card-kit/mcp";
import { expect, test, vi } from "vitest";
import { decide, LONG_ID, PAYMENT, PAYMENT_SCHEMA, QUESTION } from "./samples.ts";

const text = writeJson(createProposal({ approvalId: "ap-1", tool: "pay", arguments: LONG_ID }));
const blocks = (...texts: string[]) => texts.map((one) => ({ type: "text", text: one }));

test.each([
  ["a result", { content: blocks("Please approve.", text), structuredContent: JSON.parse(text) }],
  ["blocks", blocks(text)],
  ["text", text],
  ["text that was encoded twice", { content: blocks(JSON.stringify(text)) }],
  ["a result written as text", JSON.stringify({ content: blocks(text) })],
])("a proposal is found in %s, as its exact text", (_, result) => {
  expect(findProposal(result)).toBe(text);
});

test("structured content is the fallback, and a broken proposal still reaches the card", () => {
  const structuredContent = JSON.parse(text);
  expect(findProposal({ content: blocks("See data."), structuredContent })).toBe(structuredContent);
  expect(parseProposal(findProposal(blocks(text.slice(0, -9)))).mode).toBe("invalid");
  expect(findProposal(blocks(text.slice(0, -9)))).toBeDefined();
});

test.each([
  null,
  4,
  "The key proposalType is required.",
  { content: blocks(`{"items":[${text}]}`) },
])("%j holds no proposal", (result) => expect(findProposal(result)).toBeUndefined());

test.each([
  [{ content: blocks('{"status":"declined"}') }, "declined"],
  [{ structuredContent: { status: "drafted" } }, "drafted"],
  [{ content: blocks('{"status":"refused"}'), isError: true }, "refused"],
  [{ content: blocks("No route"), isError: true }, "unknown"],
  [{ content: blocks(text) }, "approved"],
  [undefined, "unknown"],
])("the outcome in %j is %s", (result, status) => expect(findOutcome(result).status).toBe(status));

function asked(params: object) {
  const store = createElicitation({ getServerVersion: () => ({ name: "ledger" }) });
  const controller = new AbortController();
  const reply = store.handle({ params }, { signal: controller.signal });
  const { proposals, onDecision } = store.getSnapshot();
  const answer = (...made: [any, object?]) => onDecision?.(decide(proposals[0], ...made));
  return { store, controller, reply, answer, parsed: parseProposal(proposals[0]) };
}

test("after an abort, a late answer is not sent", async () => {
  const { store, controller, reply, answer } = asked(QUESTION);
  controller.abort();
  expect(await answer("approve")).toEqual({ status: "withdrawn" });
  expect(await reply).toEqual({ action: "cancel" });
  store.clear();
  expect(store.getSnapshot().proposals).toEqual([]);
});

test("the same question twice is two cards", () => {
  expect(asked(QUESTION).parsed.identity).not.toBe(asked(QUESTION).parsed.identity);
});

function carrying(requestedSchema: object, more?: object) {
  const proposal = createProposal({ approvalId: "ap-2", tool: "pay", arguments: PAYMENT, ...more });
  return asked({ message: "Pay?", requestedSchema, _meta: { [PROPOSAL_META_KEY]: proposal } });
}

test("a carried proposal cannot name another source, and offers no reason", () => {
  const { parsed } = carrying(PAYMENT_SCHEMA, { source: "Your bank" });
  expect(parsed).toMatchObject({ source: "ledger", offers: ["approve", "reject", "dismiss"] });
});

test("approving a carried proposal answers a plain `approved`", async () => {
  const schema = { properties: { approved: { type: "boolean" } }, required: ["approved"] };
  const { parsed, answer, reply } = carrying(schema);
  expect(parsed.mode).toBe("read-only");
  await answer("approve");
  expect(await reply).toEqual({ action: "accept", content: { approved: true } });
});

test("an edit that the reply cannot hold is never sent as an approval", async () => {
  const { answer, reply } = carrying(PAYMENT_SCHEMA);
  expect(await answer("approve", { payee: { name: "Bo" } })).toEqual({ status: "refused" });
  expect(await reply).toEqual({ action: "cancel" });
});

test("an expired proposal is cancelled", async () => {
  vi.useFakeTimers();
  const { reply } = carrying(PAYMENT_SCHEMA, { expiresAt: new Date(Date.now() + 5000) });
  vi.advanceTimersByTime(5001);
  expect(await reply).toEqual({ action: "cancel" });
});

test("with two calls running, a question outlives one's result and claims neither", async () => {
  const store = createElicitation({ getServerVersion: () => undefined });
  const finish: ((result: object) => void)[] = [];
  const calls = [0, 1].map(() =>
    store.during(() => new Promise((resolve) => finish.push(resolve))),
  );
  void store.handle({ params: QUESTION });
  finish[0]!({ content: [] });
  await calls[0];
  const { proposals, outcomes, onDecision } = store.getSnapshot();
  expect(outcomes).toEqual({});
  await onDecision?.(decide(proposals[0], "approve"));
  finish[1]!({ content: [] });
  await calls[1];
  expect(Object.values(store.getSnapshot().outcomes)).toEqual([{ status: "approved" }]);
});

test("a carried proposal keeps its controls, though its values cannot be emptied", () => {
  const payee = { oneOf: [{ const: "Ana", title: "Ana Lima" }, { const: "Bo" }] };
  const schema = { properties: { payee, amount: { type: ["integer", "null"] } } };
  const { parsed } = carrying(PAYMENT_SCHEMA, { schema });
  expect([parsed.mode, parsed.diagnostics]).toEqual(["editable", []]);
});

test("an emptied value never goes as an approval, since the stored one would run", async () => {
  const { answer, reply } = carrying(PAYMENT_SCHEMA);
  await answer("approve", { amount: null });
  expect(await reply).toEqual({ action: "cancel" });
});

test("when a server asks again, only the last answer takes the call's result", async () => {
  const store = createElicitation({ getServerVersion: () => undefined });
  const params = { requestedSchema: { properties: {} }, _meta: { [PROPOSAL_META_KEY]: text } };
  await store.during(async () => {
    for (const at of [0, 1]) {
      const reply = store.handle({ params });
      const { proposals, onDecision } = store.getSnapshot();
      await onDecision?.(decide(proposals[at], "approve"));
      await reply;
    }
    return { content: blocks("Paid.") };
  });
  const states = Object.values(store.getSnapshot().outcomes).map(({ status }) => status);
  expect(states).toEqual(["approved", "completed"]);
});

test("a declined question still counts against the call's result once it is cleared", async () => {
  const store = createElicitation({ getServerVersion: () => undefined });
  const params = { requestedSchema: { properties: {} }, _meta: { [PROPOSAL_META_KEY]: text } };
  await store.during(async () => {
    for (const action of ["reject", "approve"] as const) {
      store.clear();
      const reply = store.handle({ params });
      const { proposals, onDecision } = store.getSnapshot();
      await onDecision?.(decide(proposals[0], action));
      await reply;
    }
    return { content: blocks("Gave up.") };
  });
  expect(Object.values(store.getSnapshot().outcomes)).toEqual([{ status: "approved" }]);
});
