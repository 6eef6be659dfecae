import { decisionFrom, interruptFor, readInterrupts } from "approval-card-kit/ag-ui";
import { createProposal, parseProposal, verifyDecision, writeJson } from "approval-card-kit/core";
import { expect, test, vi } from "vitest";
import { fill, showCard } from "../../support/card.tsx";
import { agUiPause, decide, EDITABLE, LONG_ID, PAYMENT, PAYMENT_SCHEMA } from "./samples.ts";

function read(extras?: object, input?: object | string, options?: object) {
  const { interrupts, messages } = agUiPause(extras, input);
  const batch = readInterrupts(interrupts, messages, options);
  const [proposal] = batch.proposals;
  const payload = (...made: [any, object?]) =>
    batch.resume([decide(proposal, ...made)])[0]?.payload;
  return { batch, proposal, parsed: parseProposal(proposal), payload };
}

test("with no schema, there is no edit and no reason", () => {
  const { parsed, payload } = read();
  expect([parsed.mode, parsed.offers]).toEqual(["read-only", ["approve", "reject", "dismiss"]]);
  expect([payload("approve"), payload("reject")]).toEqual([
    { approved: true },
    { approved: false },
  ]);
  expect(payload("approve", { amount: 1 })).toBeUndefined();
});

test.each([
  ["a property", { ...EDITABLE, properties: { approved: {}, editedArgs: PAYMENT_SCHEMA } }],
  [
    "oneOf",
    {
      oneOf: [
        { properties: { approved: { const: false } } },
        { properties: { approved: { const: true }, editedArgs: PAYMENT_SCHEMA } },
      ],
    },
  ],
  [
    "a nullable $ref",
    {
      $defs: { Pay: PAYMENT_SCHEMA },
      properties: {
        approved: {},
        editedArgs: { anyOf: [{ $ref: "#/$defs/Pay" }, { type: "null" }] },
      },
    },
  ],
])("editedArgs in %s gives the form, and an edit replaces all arguments", (_, responseSchema) => {
  const { batch, proposal } = read({ responseSchema });
  const card = showCard(proposal);
  fill("Amount", "101");
  expect(card.approve()).toBeUndefined();
  fill("Amount", "99");
  card.approve();
  const editedArgs = { ...PAYMENT, amount: 99 };
  expect(batch.resume(card.decisions)[0]?.payload).toEqual({ approved: true, editedArgs });
});

test("a schema with no denial offers no rejection", () => {
  const responseSchema = { properties: { approved: { const: true } } };
  expect(read({ responseSchema }).parsed.offers).toEqual(["approve", "dismiss"]);
});

test("a 64-bit id is exact, and editable only where the resume keeps it so", () => {
  const plain = read({ responseSchema: EDITABLE }, LONG_ID);
  expect(plain.parsed.mode).toBe("read-only");
  expect(plain.proposal).toContain("9007199254740993");
  const exact = read({ responseSchema: EDITABLE }, LONG_ID, { exactNumbers: true });
  expect(exact.parsed.mode).toBe("editable");
  expect(writeJson(exact.payload("approve", { note: "b" }))).toContain(
    '{"id":9007199254740993,"note":"b"}',
  );
});

test("a confirmation is a boolean, and a lone value is unwrapped", () => {
  const alone = { toolCallId: undefined, message: "Go on?" };
  const { payload } = read({ ...alone, reason: "confirmation" });
  expect([payload("approve"), payload("reject")]).toEqual([true, false]);
  const question = read({ ...alone, reason: "acme:pick", responseSchema: { enum: ["x", "y"] } });
  expect(question.payload("approve", { answer: "y" })).toBe("y");
});

test("a reply in the agent's own shape is a form below the call", () => {
  const responseSchema = { properties: { payee: { type: "string" } }, required: ["payee"] };
  const tools = { pay: { hidden: ["account"] } };
  const { batch, proposal } = read({ responseSchema }, PAYMENT, { tools });
  const card = showCard(proposal);
  expect(card.visibleText()).toMatch(/Ana[^]*40/);
  expect(card.everything()).not.toContain("acct-7731");
  fill("Payee", "Bo");
  card.approve();
  expect(batch.resume(card.decisions)[0]?.payload).toEqual({ payee: "Bo" });
});

test.each([
  ['{"payee":', "cut short"],
  ["[1]", "not a JSON object"],
  ['{"a":1,"a":2}', "repeats"],
])("the arguments %s cannot be approved, and the card says why", (text, cause) => {
  const { batch, parsed, proposal } = read({}, text);
  expect([parsed.mode, batch.openUntil()]).toEqual(["invalid", 0]);
  expect(showCard(proposal).visibleText()).toContain(cause);
  expect(batch.resume([decide(proposal, "approve")])[0]?.status).toBe("cancelled");
});

test("a decision that is held past the deadline is cancelled", () => {
  vi.useFakeTimers({ now: Date.parse("2027-01-01T00:00:00Z") });
  const { payload } = read({ expiresAt: "2027-01-01T00:01:00Z" });
  expect(payload("reject")).toEqual({ approved: false });
  vi.advanceTimersByTime(60_000);
  expect([payload("approve"), payload("reject")]).toEqual([undefined, undefined]);
});

const stored = createProposal({
  approvalId: "ap-1",
  tool: "pay",
  arguments: PAYMENT,
  editable: ["amount"],
});

test("a proposal in metadata is locked unless the schema takes edits", () => {
  expect(read({ metadata: { proposal: stored } }).parsed.mode).toBe("read-only");
  expect(read({ metadata: stored, responseSchema: EDITABLE }).parsed.mode).toBe("editable");
});

test("one decision never answers two interrupts", () => {
  const twins = ["i1", "i2"].map((id) => ({ ...interruptFor(stored), id }));
  const resume = readInterrupts(twins, []).resume([decide(stored, "approve")]);
  expect(resume.map(({ status }) => status)).toEqual(["resolved", "cancelled"]);
});

test.each([
  [{ approved: true }, true],
  [{ approved: true, editedArgs: { ...PAYMENT, amount: 1 } }, true],
  [{ approved: true, editedArgs: { ...PAYMENT, payee: "Eve" } }, false],
  [{ approved: true, editedArgs: "{}" }, false],
  [{ approved: "true" }, false],
  [undefined, false],
])("an agent verifies the payload %j as %s", (payload, ok) => {
  const decision = decisionFrom({ interruptId: "ap-1", status: "resolved", payload }, stored);
  expect(verifyDecision(stored, decision).ok).toBe(ok);
});

test.each([
  [true, { content: "sent" }, "finished", "completed"],
  [true, { content: "sent" }, "broken", "completed"],
  [true, { content: "", error: "No route" }, "finished", "unknown"],
  [true, { content: "Error: no route" }, "finished", "unknown"],
  [true, { content: '{"success":false}' }, "finished", "unknown"],
  [true, { content: '{"status":500}' }, "finished", "unknown"],
  [true, { content: '{"status":"queued"}' }, "finished", "approved"],
  [true, { content: '{"status":"withdrawn"}' }, "finished", "approved"],
  [true, { content: '{"status":"AWAITING_CHECKER"}' }, "finished", "awaiting-checker"],
  [true, undefined, "finished", "approved"],
  [true, undefined, "broken", "unknown"],
  [true, undefined, "running", undefined],
  [false, { content: "Denied by the user" }, "finished", "rejected"],
] as const)("approved: %s, result %j, run %s is %s", (approved, result, run, status) => {
  const resume = [{ interruptId: "i1", status: "resolved" as const, payload: { approved } }];
  const messages = result ? [{ role: "tool", toolCallId: "c1", ...result }] : [];
  expect(read().batch.outcomes({ resume, messages, run }).i1?.status).toBe(status);
});
