import { Agent, setTracingDisabled, shellTool, tool } from "@openai/agents";
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents-core/testing";
import { waitFor } from "@testing-library/react";
import { describe, expect, test, vi } from "vitest";
import { handle } from "./recipes/openai-agents-server.ts";
import { post } from "./recipes/post.ts";
import { emailInput } from "./recipes/tools.ts";
import { ANA, BO, recordingTool } from "./support/script.ts";
import { serve } from "./support/server.ts";
import { cards, fill, metered, press, reach, show, stackCases } from "./support/stack.tsx";

setTracingDisabled(true);

async function startWith(output: any[], tools: any[], ...later: any[][]) {
  const model = new ScriptedModel([output, ...later, [assistantMessage("Done.")]]);
  const agent = new Agent({ name: "Mailer", model, tools });
  const thread = {};
  const runs: string[] = [];
  const meter = metered(async (body) => {
    runs.push(JSON.stringify(await handle(agent, thread, body)));
    return new Response(runs.at(-1));
  });
  await serve(meter.handle);
  const { Approvals, ask } = await import("./recipes/openai-agents.tsx");
  const view = show(<Approvals />);
  await ask("Email Ana");
  return { ...meter, runs, view, told: () => JSON.stringify(model.calls.at(-1)?.request.input) };
}

async function start(calls: (object | string)[], extras?: object, ...later: any[][]) {
  const { ran, execute } = recordingTool();
  const output = calls.map((input: any, at) =>
    functionCall("sendEmail", input, { callId: `call-${at}` }),
  );
  const settings = { name: "sendEmail", description: "Sends an email.", needsApproval: true };
  return {
    ran,
    ...(await startWith(
      output,
      [tool({ ...settings, parameters: emailInput, execute, ...extras })],
      ...later,
    )),
  };
}

describe("OpenAI Agents", () => {
  stackCases(start, { edits: false, isWhole: false });

  test("one call runs while the other waits, and the agent is named", async () => {
    const { ran } = await start([ANA, BO]);
    await reach("pending", "pending");
    expect(cards()[0].textContent).toContain("Requested by Mailer");
    press("Approve", 1);
    await reach("pending", "completed");
    expect(ran).toEqual([BO]);
  });

  test("posting an approval again runs nothing again", async () => {
    const { ran, bodies } = await start([ANA, BO]);
    await reach("pending", "pending");
    press("Approve");
    await reach("completed", "pending");
    await post("/api/agent", bodies.at(-1));
    expect(ran).toEqual([ANA]);
  });

  test("a stale card does not approve a newer call with the same id", async () => {
    const { ran } = await start([ANA], {}, [functionCall("sendEmail", BO, { callId: "call-0" })]);
    await reach("pending");
    await post("/api/agent", { text: "From another tab: email Bo" });
    press("Approve");
    await waitFor(() => expect(cards()[0].dataset.state).not.toBe("submitting"));
    expect(ran).toEqual([]);
    await reach("unknown", "pending");
  });

  test("a failure in the host's own words is not done", async () => {
    await start([{ ...ANA, subject: "fail" }], {
      errorFunction: () => "메일 서버가 응답하지 않습니다.",
    });
    await reach("pending");
    press("Approve");
    await reach("approved");
  });

  test("a call with a repeated key is cancelled with the rest", async () => {
    vi.spyOn(console, "warn").mockImplementation(() => {});
    const { ran } = await start([JSON.stringify(BO).replace("{", '{"to":"cy@example.com",'), ANA]);
    await reach("pending", "pending");
    press("Approve", 1);
    await reach("withdrawn", "completed");
    expect(ran).toEqual([ANA]);
  });

  test.each([
    [0, "completed"],
    [1, "unknown"],
  ])("a shell call shows its commands, and exit code %i is %s", async (exitCode, state) => {
    const run = vi.fn(async () => ({
      output: [{ stdout: "", stderr: "", outcome: { type: "exit" as const, exitCode } }],
    }));
    const action = { commands: ["make report"] };
    await startWith(
      [{ type: "shell_call", callId: "call-1", status: "completed", action }],
      [shellTool({ shell: { run }, needsApproval: true })],
    );
    await reach("pending");
    expect(cards()[0].textContent).toContain("make report");
    press("Approve");
    await reach(state);
    expect(run).toHaveBeenCalledOnce();
  });

  test("stored runs restore the receipts", async () => {
    const { runs, view } = await start([ANA, BO]);
    await reach("pending", "pending");
    press("Approve", 0);
    press(/reason/i, 1);
    fill(/^Reason/, "Not now", 1);
    press("Reject", 1);
    await reach("completed", "rejected");
    view.unmount();

    vi.resetModules();
    const { createOpenAiApprovals } = await import("approval-card-kit/openai-agents");
    const { Queue } = await import("./recipes/queue.tsx");
    const store = createOpenAiApprovals(vi.fn());
    for (const run of runs) store.show(JSON.parse(run));
    show(<Queue store={store} />);
    await reach("completed", "rejected");
  });
});
