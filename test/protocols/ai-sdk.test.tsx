import { ComposerPrimitive } from "@assistant-ui/react";
import { fireEvent, screen, waitFor } from "@testing-library/react";
import * as seven from "ai";
import * as six from "ai-6";
import { MockLanguageModelV3 } from "ai-6/test";
import { MockLanguageModelV4 } from "ai/test";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { emailInput } from "./recipes/tools.ts";
import { ANA, BO, recordingTool, scriptedStream } from "./support/script.ts";
import { eventStream, serve } from "./support/server.ts";
import { cards, fill, metered, press, reach, show, stackCases } from "./support/stack.tsx";

async function serveAgent(
  version: number,
  calls: object[],
  { secret, schema = emailInput }: any = {},
) {
  const { ran, execute } = recordingTool();
  const ai: any = version === 6 ? six : seven;
  const Model = version === 6 ? MockLanguageModelV3 : MockLanguageModelV4;
  const model = new Model({ doStream: scriptedStream(calls) as any });
  const meter = metered(async ({ messages }) => {
    const result = ai.streamText({
      model,
      messages: await ai.convertToModelMessages(await ai.validateUIMessages({ messages })),
      tools: {
        sendEmail: { inputSchema: schema, execute, ...(version === 6 && { needsApproval: true }) },
      },
      ...(version === 7 && { toolApproval: { sendEmail: "user-approval" } }),
      experimental_toolApprovalSecret: secret,
      onError() {},
    });
    return result.toUIMessageStreamResponse();
  });
  await serve(meter.handle);
  return { ...meter, ran, told: () => JSON.stringify(model.doStreamCalls.at(-1)?.prompt) };
}

const askAgent = () => fireEvent.click(screen.getByRole("button", { name: "Email Ana" }));

describe.each([6, 7])("AI SDK %i", (version) => {
  async function showChat(chatOptions: object = {}) {
    const sdk: any =
      version === 6 ? await import("ai-6-react") : await vi.importActual("@ai-sdk/react");
    vi.doMock("@ai-sdk/react", () => ({ useChat: () => sdk.useChat(chatOptions) }));
    const { Chat } = await import("./recipes/ai-sdk.tsx");
    vi.doUnmock("@ai-sdk/react");
    return show(<Chat />);
  }
  async function start(calls: object[], server?: object, chatOptions?: object) {
    const running = await serveAgent(version, calls, server);
    const view = await showChat(chatOptions);
    askAgent();
    return { ...running, view };
  }

  stackCases(start, { edits: true, isWhole: true });

  test("a signed approval is read-only, and runs", async () => {
    const { ran } = await start([ANA], { secret: "a secret for this test" });
    await reach("pending");
    expect(cards()[0].dataset.mode).toBe("read-only");
    press("Approve");
    await reach("completed");
    expect(ran).toEqual([ANA]);
  });

  test("an edit runs although the schema filled in a default", async () => {
    const { ran } = await start([ANA], {
      schema: emailInput.extend({ copies: z.number().default(1) }),
    });
    await reach("pending");
    fill("Recipient", BO.to);
    press("Approve");
    await reach("completed");
    expect(ran).toEqual([{ ...BO, copies: 1 }]);
  });

  test("no edit is offered where the schema transforms its input", async () => {
    const subject = z.string().transform((text) => `Re: ${text}`);
    const { ran } = await start([ANA], { schema: emailInput.extend({ subject }) });
    await reach("pending");
    expect(cards()[0].dataset.mode).toBe("read-only");
    press("Approve");
    await reach("completed");
    expect(ran).toEqual([{ ...ANA, subject: "Re: Hello" }]);
  });

  test("sendAutomaticallyWhen does not post a batch a second time", async () => {
    const sendAutomaticallyWhen = seven.lastAssistantMessageIsCompleteWithApprovalResponses;
    const { ran, posts, told } = await start([ANA, BO], {}, { sendAutomaticallyWhen });
    await reach("pending", "pending");
    press("Approve", 0);
    press("Approve", 1);
    await reach("completed", "completed");
    await waitFor(() => expect(told()).toContain("tool-result"));
    await new Promise((resolve) => setTimeout(resolve, 200));
    expect([posts(), ran]).toEqual([2, [ANA, BO]]);
  });

  test("a new message withdraws a waiting card, and the thread goes on", async () => {
    const { ran } = await start([ANA]);
    await reach("pending");
    askAgent();
    await reach("withdrawn", "pending");
    press("Approve", 1);
    await reach("withdrawn", "completed");
    expect(ran).toEqual([ANA]);
  });

  test("after a lost reply, a new message leaves no call unanswered and resends none", async () => {
    await start([ANA, BO]);
    await reach("pending", "pending");
    await serve(() => new Response("Bad gateway", { status: 502 }));
    press("Approve", 0);
    press("Reject", 1);
    await reach("unknown", "rejected");
    const { ran, told } = await serveAgent(version, []);
    askAgent();
    // Providers refuse a history in which a call has no result.
    await waitFor(() => expect(told()?.match(/"tool-result"/g)).toHaveLength(2));
    await reach("unknown", "rejected");
    expect(ran).toEqual([]);
  });

  test("a pause with nothing to approve is cancelled", async () => {
    vi.spyOn(console, "warn").mockImplementation(() => {});
    const schema = emailInput.extend({ copies: z.number() });
    const { ran, posts, told } = await start([{ ...ANA, copies: 2 ** 60 }], { schema });
    await reach("withdrawn");
    await waitFor(() => expect(told()).toContain("cancelled"));
    expect([posts(), ran]).toEqual([2, []]);
  });

  test("a stream that ends before the result leaves the outcome unknown", async () => {
    await start([ANA]);
    await reach("pending");
    await serve(() => eventStream([{ type: "start" }]));
    press("Approve");
    await reach("unknown");
  });

  test("restored history shows receipts and sends nothing", async () => {
    let messages: unknown;
    const onFinish = (event: any) => (messages = JSON.parse(JSON.stringify(event.messages)));
    const { view, posts } = await start([ANA, BO], {}, { onFinish });
    await reach("pending", "pending");
    fill("Subject", "Edited");
    press("Approve", 0);
    press("Reject", 1);
    await waitFor(() => expect(JSON.stringify(messages)).toContain("output-available"));
    view.unmount();
    vi.resetModules();
    await showChat({ messages });
    await reach("completed", "rejected");
    expect(cards()[0].textContent).toContain("Edited");
    expect(posts()).toBe(2);
  });
});

test("the card works inside assistant-ui", async () => {
  vi.stubGlobal(
    "ResizeObserver",
    class {
      observe() {}
      disconnect() {}
    },
  );
  Element.prototype.scrollTo = () => {};
  const { ran } = await serveAgent(7, [ANA]);
  const { Assistant } = await import("./recipes/assistant-ui.tsx");
  const composer = (
    <ComposerPrimitive.Root>
      <ComposerPrimitive.Input aria-label="Message" />
      <ComposerPrimitive.Send>Send</ComposerPrimitive.Send>
    </ComposerPrimitive.Root>
  );
  show(<Assistant messages={null} composer={composer} />);
  async function say(value: string) {
    fireEvent.change(screen.getByLabelText("Message"), { target: { value } });
    await waitFor(() => expect(screen.getByRole("button", { name: "Send" })).toBeEnabled());
    fireEvent.click(screen.getByRole("button", { name: "Send" }));
  }
  await say("Email Ana");
  await reach("pending");
  await say("Email her again");
  await reach("withdrawn", "pending");
  fill("Recipient", BO.to, 1);
  press("Approve", 1);
  await reach("withdrawn", "completed");
  expect(ran).toEqual([BO]);
});
