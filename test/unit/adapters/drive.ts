import { readInterrupts } from "approval-card-kit/ag-ui";
import { aiSdkApprovals } from "approval-card-kit/ai-sdk";
import { parseProposal, writeJson } from "approval-card-kit/core";
import { createLangChainApprovals } from "approval-card-kit/langchain";
import { createElicitation, findOutcome, findProposal } from "approval-card-kit/mcp";
import { createOpenAiApprovals } from "approval-card-kit/openai-agents";
import { expect } from "vitest";
import { decide } from "./samples.ts";

async function approveAll({ proposals, onBatch, onDecision }: any) {
  const valid = proposals.filter((one: unknown) => parseProposal(one).mode !== "invalid");
  const decisions = valid.map((one: unknown) => decide(one, "approve"));
  await (onBatch ? onBatch(decisions) : Promise.all(decisions.map(onDecision)));
}

const throughRuns =
  (create: any) =>
  async ({ paused, resumed }: any) => {
    const store = create((reply: unknown) => (writeJson(reply), resumed));
    store.show(paused);
    await approveAll(store.getSnapshot());
  };

/** For each adapter: takes a payload from request to outcome, approving all that can be approved. */
export const drivers: Record<string, (payload: any) => unknown> = {
  "AG-UI"({ interrupts, messages, results }) {
    const batch = readInterrupts(interrupts, messages);
    const resume = batch.resume(batch.proposals.map((one) => decide(one, "approve")));
    const ids = Array.isArray(interrupts) ? interrupts.map((one) => one?.id) : [];
    expect(resume.map(({ interruptId }) => interruptId)).toEqual([
      ...new Set(ids.filter((id) => typeof id === "string")),
    ]);
    for (const [at, { status }] of resume.entries()) {
      if (parseProposal(batch.proposals[at]).mode === "invalid") expect(status).toBe("cancelled");
    }
    batch.outcomes({ resume, messages: results, run: "finished" });
  },
  async "AI SDK"({ parts }) {
    const chat = {
      status: "ready",
      messages: [{ id: "m", parts: Array.isArray(parts) ? parts : [] }],
      setMessages: (update: any) => (chat.messages = update(chat.messages)),
      sendMessage: async () => {},
    };
    await approveAll(aiSdkApprovals(chat, { edits: true }));
    aiSdkApprovals(chat);
  },
  LangChain: throughRuns(createLangChainApprovals),
  "OpenAI Agents": throughRuns(createOpenAiApprovals),
  async MCP({ request, result }) {
    findProposal(result);
    findOutcome(result);
    const store = createElicitation({ getServerVersion: () => ({ name: "ledger" }) });
    await store.during(async () => {
      const reply = store.handle(request);
      await approveAll(store.getSnapshot());
      const { action, content = {} } = await reply;
      expect(["accept", "cancel"]).toContain(action);
      for (const value of Object.values(content).flat()) expect(typeof value).not.toBe("object");
      return result;
    });
  },
};
