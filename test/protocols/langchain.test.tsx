import { MemorySaver } from "@langchain/langgraph";
import { waitFor, within } from "@testing-library/react";
import { createAgent, FakeToolCallingModel, humanInTheLoopMiddleware, tool } from "langchain";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { handle } from "./recipes/langchain-server.ts";
import { emailInput } from "./recipes/tools.ts";
import { ANA, BO, recordingTool } from "./support/script.ts";
import { serve } from "./support/server.ts";
import { cards, fill, metered, press, reach, show, stackCases } from "./support/stack.tsx";

describe.each(["batched", "per_call"] as const)("LangChain, %s", (interruptMode) => {
  async function start(calls: object[], allowedDecisions: any = ["approve", "edit", "reject"]) {
    const { ran, execute } = recordingTool();
    const toolCalls = calls.map((args, at) => ({ id: `call-${at}`, name: "sendEmail", args }));
    const schema = emailInput.extend({ copies: z.number().optional() });
    const agent = createAgent({
      model: new FakeToolCallingModel({ toolCalls: [toolCalls, []] }),
      tools: [tool(execute, { name: "sendEmail", description: "Sends an email.", schema })],
      middleware: [
        humanInTheLoopMiddleware({
          interruptMode,
          interruptOn: { sendEmail: { allowedDecisions } },
        }),
      ],
      checkpointer: new MemorySaver(),
    });
    const runs: string[] = [];
    const meter = metered(async (body) => {
      runs.push(JSON.stringify(await handle(agent, "thread-1", body)));
      return new Response(runs.at(-1));
    });
    await serve(meter.handle);
    const { Approvals, ask } = await import("./recipes/langchain.tsx");
    const view = show(<Approvals />);
    await ask("Email Ana");
    return { ...meter, ran, runs, view, ask, told: () => runs.at(-1) ?? "" };
  }

  stackCases(start, { edits: true, isWhole: interruptMode === "batched" });

  test("the card offers only the allowed decisions", async () => {
    const { ran } = await start([ANA], ["approve"]);
    await reach("pending");
    expect(cards()[0].dataset.mode).toBe("read-only");
    expect(
      within(cards()[0])
        .getAllByRole("button")
        .map((one) => one.textContent),
    ).toEqual(["Approve"]);
    press("Approve");
    await reach("completed");
    expect(ran).toEqual([ANA]);
  });

  test("where only editing is allowed, an untouched call still runs", async () => {
    const { ran } = await start([ANA], ["edit", "reject"]);
    await reach("pending");
    press("Approve");
    await reach("completed");
    expect(ran).toEqual([ANA]);
  });

  test("where only responding is allowed, the card asks for the answer", async () => {
    const { ran, told } = await start([ANA], ["respond"]);
    await reach("pending");
    expect(cards()[0].textContent).toContain(ANA.to);
    expect(document.body.innerHTML).not.toContain(ANA.accountId);
    fill("Answer", "Already sent by post");
    press("Submit");
    await reach("approved");
    expect(told()).toContain("Already sent by post");
    expect(ran).toEqual([]);
  });

  test("an invalid member is cancelled with the rest", async () => {
    vi.spyOn(console, "warn").mockImplementation(() => {});
    const { ran, told } = await start([{ ...BO, copies: 2 ** 60 }, ANA]);
    await reach("pending", "pending");
    expect(cards()[0].dataset.mode).toBe("invalid");
    press("Approve", 1);
    await reach("withdrawn", "completed");
    expect(ran).toEqual([ANA]);
    expect(told()).not.toContain("__interrupt__");
  });

  test("a pause with nothing to approve does not block the thread", async () => {
    vi.spyOn(console, "warn").mockImplementation(() => {});
    const { ran, told } = await start([{ ...BO, copies: 2 ** 60 }]);
    await waitFor(() => expect(told()).not.toContain("__interrupt__"));
    await reach("withdrawn");
    expect(ran).toEqual([]);
  });

  test("a new message withdraws the waiting cards, and leaves no call unanswered", async () => {
    const { ran, ask, told } = await start([ANA, BO]);
    await reach("pending", "pending");
    press("Approve", 0);
    const isBatched = interruptMode === "batched";
    await reach(isBatched ? "held" : "completed", "pending");
    await ask("Never mind");
    await reach(isBatched ? "withdrawn" : "completed", "withdrawn");
    // Providers refuse a history in which a call has no result.
    const types = JSON.parse(told()).messages.map(({ id }: any) => id.at(-1).slice(0, -7));
    expect(types).toEqual(["Human", "AI", "Tool", "Tool", "Human", "AI"]);
    expect(ran).toEqual(isBatched ? [] : [ANA]);
  });

  test("stored runs restore the receipts", async () => {
    const { runs, view } = await start([ANA, BO]);
    await reach("pending", "pending");
    fill("Subject", "Edited");
    press("Approve", 0);
    press(/reason/i, 1);
    fill(/^Reason/, "Not now", 1);
    press("Reject", 1);
    await reach("completed", "rejected");
    view.unmount();

    vi.resetModules();
    const { createLangChainApprovals } = await import("approval-card-kit/langchain");
    const { Queue } = await import("./recipes/queue.tsx");
    const resume = vi.fn();
    const store = createLangChainApprovals(resume);
    for (const run of runs) store.show(JSON.parse(run));
    show(<Queue store={store} />);
    await reach("completed", "rejected");
    expect(cards()[0].textContent).toContain("Edited");
    expect(resume).not.toHaveBeenCalled();
  });
});
