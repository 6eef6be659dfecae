import { aiSdkApprovals } from "approval-card-kit/ai-sdk";
import { ExactNumber, parseProposal } from "approval-card-kit/core";
import { expect, test, vi } from "vitest";
import { aiSdkPart, decide, PAYMENT_SCHEMA } from "./samples.ts";

function chatWith(parts: object[], status = "ready") {
  const chat = {
    status,
    messages: [{ id: "m1", parts }] as any[],
    setMessages: (update: any) => (chat.messages = update(chat.messages)),
    sendMessage: vi.fn(async () => {}),
  };
  return chat;
}

const modeOf = (part: object, edits?: boolean) =>
  parseProposal(aiSdkApprovals(chatWith([part]), { edits }).proposals[0]).mode;

test("edits need the host's word, and are never offered where they would fail", () => {
  expect(modeOf(aiSdkPart())).toBe("read-only");
  expect(modeOf(aiSdkPart({ toolMetadata: { form: PAYMENT_SCHEMA } }), true)).toBe("editable");
  expect(modeOf(aiSdkPart({}, { signature: "s" }), true)).toBe("read-only");
  expect(modeOf(aiSdkPart({ providerExecuted: true }), true)).toBe("read-only");
});

test("an integer that the SDK has rounded cannot be approved", () => {
  expect(modeOf(aiSdkPart({ input: { id: 2 ** 60 } }))).toBe("invalid");
});

test("no card is offered before the batch is whole, nor for a policy's decision", () => {
  expect(aiSdkApprovals(chatWith([aiSdkPart()], "streaming")).proposals).toEqual([]);
  expect(aiSdkApprovals(chatWith([aiSdkPart({}, { isAutomatic: true })])).proposals).toEqual([]);
});

test.each([
  [{ state: "approval-responded" }, "streaming", "approved"],
  [{ state: "approval-responded" }, "ready", "unknown"],
  [{ state: "output-available", preliminary: true }, "streaming", "approved"],
  [{ state: "output-available", preliminary: true }, "error", "unknown"],
  [{ state: "output-available", output: { ok: true } }, "error", "completed"],
  [{ state: "output-available", output: { isError: true, content: [] } }, "ready", "unknown"],
  [{ state: "output-denied" }, "ready", "refused"],
])("the approved part %j of a chat that is %s is %s", (extras, status, expected) => {
  const chat = chatWith([aiSdkPart(extras, { approved: true })], status);
  expect(aiSdkApprovals(chat).outcomes.a1?.status).toBe(expected);
});

test("an undecided member is denied, and the batch goes once", async () => {
  const chat = chatWith([aiSdkPart(), aiSdkPart({ input: "broken" }, { id: "a2" })]);
  const { proposals, onBatch } = aiSdkApprovals(chat);
  await onBatch?.([decide(proposals[0], "approve")]);
  await onBatch?.([decide(proposals[0], "approve")]);
  expect(chat.messages[0].parts.map((part: any) => part.approval.approved)).toEqual([true, false]);
  expect(aiSdkApprovals(chat).outcomes.a2).toEqual({ status: "withdrawn" });
  expect(chat.sendMessage).toHaveBeenCalledOnce();
});

test("nothing is posted while a tool in the browser still owes its output", async () => {
  const chat = chatWith([aiSdkPart(), { type: "tool-locate", state: "input-available" }]);
  const { proposals, onBatch } = aiSdkApprovals(chat);
  await onBatch?.([decide(proposals[0], "approve")]);
  expect(chat.sendMessage).not.toHaveBeenCalled();
  expect(aiSdkApprovals(chat).outcomes.a1?.status).toBe("approved");
});

test("a typed number that would lose digits is refused before it leaves", async () => {
  const message = "桁数が多すぎます。";
  const chat = chatWith([aiSdkPart()]);
  const { proposals, onBatch } = aiSdkApprovals(chat, {
    edits: true,
    refusals: { longNumber: message },
  });
  const amount = new ExactNumber("9007199254740993");
  const outcomes = await onBatch?.([decide(proposals[0], "approve", { amount })]);
  expect(outcomes?.a1).toMatchObject({
    status: "refused",
    fieldErrors: [{ path: ["amount"], message }],
  });
  expect(chat.sendMessage).not.toHaveBeenCalled();
});

test("a model that keeps making calls that cannot be approved is answered once", () => {
  vi.useFakeTimers();
  const chat = chatWith([aiSdkPart({ input: "broken" })]);
  for (const id of ["a2", "a3"]) {
    aiSdkApprovals(chat);
    aiSdkApprovals(chat);
    vi.runAllTimers();
    const parts = [...chat.messages[0].parts, aiSdkPart({ input: "broken" }, { id })];
    chat.messages = [{ id: "m1", parts }];
  }
  expect(chat.sendMessage).toHaveBeenCalledOnce();
});
