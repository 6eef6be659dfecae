import {
  chat,
  chatParamsFromRequestBody,
  toolDefinition,
  toServerSentEventsResponse,
} from "@tanstack/ai";
import { act, waitFor } from "@testing-library/react";
import { decisionFrom, interruptFor } from "approval-card-kit/ag-ui";
import { createProposal, verifyDecision } from "approval-card-kit/core";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { startRunsFirst } from "./recipes/tanstack.ts";
import { emailInput } from "./recipes/tools.ts";
import { scriptedAgent } from "./support/ag-ui-agent.ts";
import { ANA, BO, recordingTool } from "./support/script.ts";
import { eventStream, serve } from "./support/server.ts";
import { cards, fill, metered, press, reach, show, stackCases } from "./support/stack.tsx";

// HttpAgent logs each run that fails.
beforeEach(() => void vi.spyOn(console, "error").mockImplementation(() => {}));

async function connect(agent: (input: any) => Response | Promise<Response>) {
  const meter = metered(agent);
  await serve(meter.handle);
  const { Approvals, ask, agent: client } = await import("./recipes/ag-ui.tsx");
  show(<Approvals />);
  await ask("Email Ana");
  return { ...meter, ask, client, told: () => JSON.stringify(meter.bodies.at(-1).resume) ?? "" };
}

async function start(calls: object[], extras?: (at: number) => object) {
  const { ran, handle } = scriptedAgent(calls, extras);
  return { ran, ...(await connect(handle)) };
}

const run = (input: any, events: object[], interrupts?: object[]) => {
  const ids = { threadId: input.threadId, runId: input.runId };
  const outcome = interrupts && { type: "interrupt", interrupts };
  return eventStream([
    { type: "RUN_STARTED", ...ids },
    ...events,
    { type: "RUN_FINISHED", ...ids, outcome },
  ]);
};

describe("AG-UI, with HttpAgent", () => {
  stackCases(start, { edits: true, isWhole: true });

  test("an expired member is cancelled with the rest", async () => {
    const { ran, bodies } = await start([BO, ANA], (at) => (at ? {} : { expiresAt: "2020-01-01" }));
    await reach("expired", "pending");
    press("Approve", 1);
    await reach("expired", "completed");
    expect(bodies[1].resume[0]).toEqual({ interruptId: "int-0", status: "cancelled" });
    expect(ran).toEqual([ANA]);
  });

  test("a batch that expires whole is cancelled, and the thread goes on", async () => {
    const expiresAt = () => new Date(Date.now() + 500).toISOString();
    const { ran, told } = await start([ANA], () => ({ expiresAt: expiresAt() }));
    await waitFor(() => expect(told()).toContain("cancelled"));
    await reach("expired");
    expect(ran).toEqual([]);
  });

  test("an agent that keeps asking what cannot be approved is not answered for ever", async () => {
    vi.spyOn(console, "warn").mockImplementation(() => {});
    const { posts } = await connect((input) => run(input, [], [{ id: "i", reason: "tool_call" }]));
    await reach("withdrawn", "pending");
    await new Promise((resolve) => setTimeout(resolve, 200));
    expect(posts()).toBe(2);
  });

  test("a new message cancels the batch, and a reused id is a new card", async () => {
    const { ran, ask } = await start([ANA]);
    await reach("pending");
    await ask("Email her again");
    await reach("withdrawn", "pending");
    press("Approve", 1);
    await reach("withdrawn", "completed");
    expect(ran).toEqual([ANA]);
  });

  test.each([true, false])(
    "a call id that is used again shows the new arguments (parent: %s)",
    async (hasParent) => {
      const calls = [ANA, BO];
      const { ask } = await connect((input) => {
        const toolCallId = "call_0";
        const events = [
          {
            type: "TOOL_CALL_START",
            toolCallId,
            toolCallName: "sendEmail",
            ...(hasParent && { parentMessageId: input.runId }),
          },
          { type: "TOOL_CALL_ARGS", toolCallId, delta: JSON.stringify(calls.shift()) },
          { type: "TOOL_CALL_END", toolCallId },
        ];
        return run(input, events, [{ id: input.runId, reason: "tool_call", toolCallId }]);
      });
      await ask("Email Bo instead");
      await reach("withdrawn", "pending");
      expect(cards()[1].textContent).toContain(BO.to);
    },
  );

  test("a new message waits for an approval that is on its way, and does not cancel it", async () => {
    const { ran, handle } = scriptedAgent([ANA]);
    const { ask, bodies } = await connect(async (input) => {
      if (input.resume?.[0].payload) await new Promise((resolve) => setTimeout(resolve, 200));
      return handle(input);
    });
    await reach("pending");
    press("Approve");
    await waitFor(() => expect(bodies).toHaveLength(2));
    await ask("Thanks");
    await waitFor(() => expect(cards()[0].dataset.state).toBe("completed"));
    expect(JSON.stringify(bodies)).not.toContain("cancelled");
    expect(bodies[2].messages.map(({ content }: any) => content)).toContain("Thanks");
    expect(ran).toEqual([ANA]);
  });

  test("a card stays with its thread", async () => {
    const { client, posts } = await start([ANA]);
    await reach("pending");
    client.threadId = "another";
    press("Approve");
    await reach("withdrawn");
    client.setMessages([]);
    await reach();
    expect(posts()).toBe(1);
  });

  test("Dismiss cancels", async () => {
    const { ran, told } = await start([ANA]);
    await reach("pending");
    press("Dismiss");
    await waitFor(() => expect(told()).toContain("cancelled"));
    await reach("dismissed");
    expect(ran).toEqual([]);
  });

  test.each([
    ["RUN_ERROR", [{ type: "RUN_ERROR", message: "The model is down." }]],
    ["a cut stream", []],
  ])("%s leaves the outcome unknown", async (_, events) => {
    await start([ANA]);
    await reach("pending");
    await serve(() => eventStream([{ type: "RUN_STARTED", threadId: "t", runId: "r" }, ...events]));
    press("Approve");
    await reach("unknown");
  });

  test("a result that comes after a cut stream still lands", async () => {
    const { client } = await start([ANA]);
    await reach("pending");
    await serve(() => eventStream([{ type: "RUN_STARTED", threadId: "t", runId: "r" }]));
    press("Approve");
    await reach("unknown");
    const result = { id: "late", role: "tool", toolCallId: "call-1-0", content: "ok" } as const;
    client.setMessages([...client.messages, result]);
    await reach("completed");
  });

  test("after a cut stream, what the agent says of the cancelling is no result", async () => {
    const { ask } = await start([ANA]);
    await reach("pending");
    await serve(() => eventStream([{ type: "RUN_STARTED", threadId: "t", runId: "r" }]));
    press("Approve");
    await reach("unknown");
    const result = { type: "TOOL_CALL_RESULT", messageId: "m", toolCallId: "call-1-0" };
    await serve(async (request) => run(await request.json(), [{ ...result, content: "ok" }]));
    await act(() => ask("Hello?"));
    await reach("unknown");
  });

  test("a question is answered with its form", async () => {
    const properties = { quarter: { type: "string", default: "Q1" }, year: { type: "integer" } };
    const responseSchema = { type: "object", properties, required: ["year"] };
    const question = {
      id: "q",
      reason: "input_required",
      message: "Which period?",
      responseSchema,
    };
    const { bodies } = await connect((input) =>
      run(input, [], input.resume ? undefined : [question]),
    );
    await reach("pending");
    fill("Year", "2027");
    press("Submit");
    await reach("approved");
    expect(bodies[1].resume[0].payload).toEqual({ quarter: "Q1", year: 2027 });
  });

  test("a proposal in metadata is refused, corrected and then verified", async () => {
    const proposal = createProposal({
      approvalId: "ap-1",
      tool: "mail",
      arguments: ANA,
      hidden: ["accountId"],
      editable: ["to"],
    });
    const ran: unknown[] = [];
    const result = (content: object) => [
      {
        type: "TOOL_CALL_RESULT",
        messageId: crypto.randomUUID(),
        toolCallId: "c",
        content: JSON.stringify(content),
      },
    ];
    await connect((input) => {
      const again = [interruptFor(proposal, "c")];
      if (!input.resume) return run(input, [], again);
      const verdict: any = verifyDecision(proposal, decisionFrom(input.resume[0], proposal));
      const fieldErrors = [{ path: ["to"], message: "This customer has opted out." }];
      if (verdict.arguments.to === ANA.to)
        return run(input, result({ status: "refused", fieldErrors }), again);
      ran.push(verdict.arguments);
      return run(input, result({ status: "AWAITING_CHECKER" }));
    });
    await reach("pending");
    press("Approve");
    await waitFor(() => expect(cards()[0].textContent).toContain("opted out"));
    await reach("pending");
    fill("To", BO.to);
    press("Approve");
    await reach("awaiting-checker");
    expect(ran).toEqual([BO]);
  });
});

describe("AG-UI, with TanStack AI as the agent", () => {
  async function startTanStack(calls: object[]) {
    const { ran, execute } = recordingTool();
    const sendEmail = toolDefinition({
      name: "sendEmail",
      description: "Sends an email.",
      inputSchema: emailInput,
      needsApproval: true,
    }).server(execute);
    const adapter: any = {
      kind: "text",
      name: "scripted",
      model: "scripted",
      async *chatStream({ messages, runId, threadId }: any) {
        const isAsked = messages.at(-1).role === "user";
        yield { type: "RUN_STARTED", runId, threadId };
        for (const [at, input] of isAsked ? calls.entries() : []) {
          const toolCallId = `call-${at}`;
          yield { type: "TOOL_CALL_START", toolCallId, toolCallName: "sendEmail" };
          yield { type: "TOOL_CALL_ARGS", toolCallId, delta: JSON.stringify(input) };
          yield { type: "TOOL_CALL_END", toolCallId };
        }
        yield {
          type: "RUN_FINISHED",
          runId,
          threadId,
          finishReason: isAsked ? "tool_calls" : "stop",
        };
      },
    };
    const running = await connect(async (body) => {
      const { messages, threadId, runId, parentRunId, resume } =
        await chatParamsFromRequestBody(body);
      const settings = {
        adapter,
        messages,
        threadId,
        runId,
        parentRunId,
        resume,
        tools: [sendEmail],
      };
      return toServerSentEventsResponse(chat(settings));
    });
    return { ran, ...running };
  }

  test("a batch runs as it was decided", async () => {
    const { ran, posts, client } = await startTanStack([ANA, BO]);
    startRunsFirst(client);
    await reach("pending", "pending");
    expect(cards()[0].querySelector('[data-action="add-reason"]')).toBeNull();
    fill("Subject", "Edited");
    press("Approve", 0);
    press("Reject", 1);
    await reach("completed", "rejected");
    await waitFor(() => expect(client.pendingInterrupts).toEqual([]));
    await waitFor(() => expect(ran).toEqual([{ ...ANA, subject: "Edited" }]));
    expect(posts()).toBe(2);
  });
});
