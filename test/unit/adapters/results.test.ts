import { readInterrupts, type ToolSettings } from "approval-card-kit/ag-ui";
import { aiSdkApprovals } from "approval-card-kit/ai-sdk";
import { expect, test } from "vitest";
import { agUiPause, aiSdkPart } from "./samples.ts";

/** AG-UI cannot flag a failure. */
function unflagged(content: string, pay: ToolSettings = {}) {
  const { interrupts, messages } = agUiPause();
  return readInterrupts(interrupts, messages, { tools: { pay } }).outcomes({
    resume: [{ interruptId: "i1", status: "resolved", payload: { approved: true } }],
    messages: [{ role: "tool", toolCallId: "c1", content }],
    run: "finished",
  }).i1;
}

/** The AI SDK would have flagged one. */
function flagged(output: unknown, pay: ToolSettings = {}) {
  const parts = [aiSdkPart({ state: "output-available", output }, { approved: true })];
  const chat = { status: "ready", messages: [{ id: "m", parts }] } as any;
  return aiSdkApprovals(chat, { tools: { pay } }).outcomes.a1;
}

test.each([
  ["Email sent to Ana.", "completed", "completed"],
  ['{"id":"tx-1"}', "completed", "completed"],
  ['{"sent":true,"errors":[]}', "completed", "completed"],
  ['{"content":[{"type":"text","text":"Paid."}]}', "completed", "completed"],
  ["Insufficient funds", "approved", "completed"],
  ["잔액이 부족합니다", "approved", "completed"],
  ["Not sent", "approved", "completed"],
  ["Updated 0 rows", "approved", "completed"],
  ["Saved, but the payment bounced", "approved", "completed"],
  ["", "approved", "completed"],
  ['{"message":"Insufficient funds"}', "approved", "completed"],
  ['{"sent":false}', "approved", "approved"],
  ["false", "approved", "approved"],
  ['{"errors":[{"message":"Denied"}]}', "unknown", "unknown"],
  ['{"errorCode":"E42"}', "unknown", "unknown"],
  ['{"statusCode":503}', "unknown", "unknown"],
])("the result %j is %s, or %s where a failure would be flagged", (result, unsure, sure) => {
  expect([unflagged(result)?.status, flagged(result)?.status]).toEqual([unsure, sure]);
});

test.each([
  ["draft", "drafted"],
  ["maker-checker", "awaiting-checker"],
] as const)("the success of a %s tool is %s, not done", (effect, status) => {
  expect(unflagged("ok", { effect })?.status).toBe(status);
  expect(flagged({ ok: true }, { effect })?.status).toBe(status);
  expect(flagged({ status: "completed" }, { effect })?.status).toBe("completed");
});

test("a tool's own outcome cannot give a hidden argument away", () => {
  const result = (url: string) => ({
    status: "drafted",
    message: "Drawn on ACCT 7731.",
    reference: { label: "Open", url },
  });
  const read = (url: string) =>
    unflagged(JSON.stringify(result(url)), { hidden: [["account", "id"]] });
  expect(read("/accounts/acct-7731")).toEqual({ status: "drafted", message: "Drawn on ••••." });
  expect(read("/drafts/1")?.reference).toEqual({ label: "Open", url: "/drafts/1" });
});
