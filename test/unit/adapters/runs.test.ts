import { parseProposal } from "approval-card-kit/core";
import { closeOpenCalls, createLangChainApprovals } from "approval-card-kit/langchain";
import { applyReplies, createOpenAiApprovals } from "approval-card-kit/openai-agents";
import { describe, expect, test, vi } from "vitest";
import { decide, langChainPause, LONG_ID, openAiPause, PAYMENT } from "./samples.ts";

function paused(create: any, run: object, next: object = {}) {
  const resume = vi.fn(async () => next);
  const store = create(resume);
  store.show(run);
  return { resume, store, ...store.getSnapshot() };
}

describe("LangChain", () => {
  test("Python's spelling is answered in Python's spelling", async () => {
    const value = {
      action_requests: [
        { name: "pay", args: PAYMENT, description: "Over the limit\n\nTool: pay\nArgs: {}" },
      ],
      review_configs: [{ action_name: "pay", allowed_decisions: ["approve", "edit"] }],
    };
    const { resume, proposals, onBatch } = paused(createLangChainApprovals, {
      __interrupt__: [{ id: "i1", value }],
    });
    expect(parseProposal(proposals[0])).toMatchObject({
      message: "Over the limit",
      offers: ["approve"],
    });
    await onBatch([decide(proposals[0], "approve", { amount: 1 })]);
    const edited_action = { name: "pay", args: { ...PAYMENT, amount: 1 } };
    expect(resume.mock.calls).toEqual([[{ i1: { decisions: [{ type: "edit", edited_action }] } }]]);
  });

  test("a batch that cannot be whole never leaves", async () => {
    const run = langChainPause([PAYMENT, { id: 2 ** 60 }], ["approve"]);
    const { resume, proposals, onBatch } = paused(createLangChainApprovals, run);
    expect((await onBatch([decide(proposals[0], "approve")]))["i1:0"].status).toBe("refused");
    expect(resume).not.toHaveBeenCalled();
  });

  test("showing a run again adds no card, but another call under its id does", () => {
    const { store } = paused(createLangChainApprovals, langChainPause());
    store.show(langChainPause());
    expect(store.getSnapshot().proposals).toHaveLength(1);
    store.show(langChainPause([{ ...PAYMENT, amount: 4000 }]));
    expect(store.getSnapshot().proposals).toHaveLength(2);
    expect(store.getSnapshot().outcomes).toEqual({ "i1:0": { status: "withdrawn" } });
  });

  test("an earlier result with the same call id says nothing of a new call", () => {
    const run = langChainPause();
    run.messages.unshift(run.messages[0], { type: "tool", tool_call_id: "c0", content: "sent" });
    expect(paused(createLangChainApprovals, run).outcomes).toEqual({});
  });

  test("a later result with the same call id says nothing of a call that was left", () => {
    const run = langChainPause();
    run.messages[0].id = "m1";
    const { store } = paused(createLangChainApprovals, run);
    const later = { type: "ai", id: "m2", tool_calls: [{ id: "c0", name: "search", args: {} }] };
    store.show({ messages: [...run.messages, later, { tool_call_id: "c0", content: "found" }] });
    expect(store.getSnapshot().outcomes).toEqual({ "i1:0": { status: "withdrawn" } });
  });

  test("the model is not told that a call did not run, if its run merely broke", () => {
    const values = { messages: langChainPause().messages };
    const said = (interrupts: object[]) => closeOpenCalls({ values, tasks: [{ interrupts }] });
    expect(JSON.stringify(said([{}]))).toContain("did not run");
    expect(JSON.stringify(said([]))).toContain("may have run");
    expect(closeOpenCalls({ values: {}, tasks: [] })).toEqual([]);
  });

  test("a call that already has its result is a receipt", () => {
    const run = langChainPause();
    run.messages.push({ type: "tool", tool_call_id: "c0", content: "sent" });
    expect(paused(createLangChainApprovals, run).outcomes).toEqual({
      "i1:0": { status: "completed" },
    });
  });

  test("a reply that is answered with the same question is unknown, beside a new card", async () => {
    const { store, proposals, onBatch } = paused(
      createLangChainApprovals,
      langChainPause(),
      langChainPause(),
    );
    expect((await onBatch([decide(proposals[0], "approve")]))["i1:0"].status).toBe("unknown");
    expect(store.getSnapshot().proposals).toHaveLength(2);
  });

  test("an interrupt that is no approval is left to the host", () => {
    const run = { __interrupt__: [{ id: "i1", value: "What is your name?" }] };
    expect(paused(createLangChainApprovals, run).proposals).toEqual([]);
  });
});

describe("OpenAI Agents", () => {
  test("a 64-bit id is shown exactly, and the reply is plain JSON", async () => {
    const { resume, proposals, onDecision } = paused(createOpenAiApprovals, openAiPause(LONG_ID));
    expect(proposals[0]).toContain("9007199254740993");
    await onDecision(decide(proposals[0], "approve"));
    expect(resume.mock.calls).toEqual([
      [[{ callId: "c0", call: JSON.stringify(["pay", LONG_ID]), approved: true }]],
    ]);
  });

  test("a result belongs to the call that it follows, when an id is used again", async () => {
    const [first, second] = [openAiPause("{}"), openAiPause('{"a":1}')];
    const made = (run: any) => ({ ...run.interruptions[0], type: "tool_call_item" });
    const rawItem = { callId: "c0", output: { type: "text", text: "sent" } };
    const output = { type: "tool_call_output_item", executionStatus: "executed", rawItem };
    const next = { ...second, newItems: [made(first), output, made(second)] };
    const { store, proposals, onDecision } = paused(createOpenAiApprovals, first, next);
    await onDecision(decide(proposals[0], "approve"));
    expect(store.getSnapshot().outcomes).toEqual({ c0: { status: "completed" } });
    expect(store.getSnapshot().proposals).toHaveLength(2);

    const left = paused(createOpenAiApprovals, first).store;
    left.show({ newItems: [made(second), output] });
    expect(left.getSnapshot().outcomes).toEqual({ c0: { status: "withdrawn" } });
  });

  test("a hosted MCP call shows its arguments", () => {
    const rawItem = {
      type: "hosted_tool_call",
      id: "mcpr_1",
      name: "pay",
      providerData: { arguments: LONG_ID },
    };
    const { proposals } = paused(createOpenAiApprovals, { interruptions: [{ rawItem }] });
    expect(parseProposal(proposals[0])).toMatchObject({ approvalId: "mcpr_1", mode: "read-only" });
    expect(proposals[0]).toContain("9007199254740993");
  });

  test("an agent that keeps making broken calls is not answered for ever", async () => {
    const { resume } = paused(createOpenAiApprovals, openAiPause("{"), openAiPause("{"));
    await new Promise((resolve) => setTimeout(resolve, 20));
    expect(resume).toHaveBeenCalledOnce();
  });

  test("only `approved: true` approves, and never two calls with one id", () => {
    const { interruptions } = openAiPause("{}", "{}", "{}", "{}");
    interruptions.push(interruptions[2]);
    const state = { getInterruptions: () => interruptions, approve: vi.fn(), reject: vi.fn() };
    const replies = [true, "true", true].map((approved, at) => ({
      callId: `c${at}`,
      call: '["pay","{}"]',
      approved,
    }));
    expect(applyReplies(state, [...replies, null])).toBe(4);
    expect(state.approve.mock.calls).toEqual([[interruptions[0]]]);
    expect(applyReplies(state, "all")).toBe(0);
  });
});
