import { fireEvent, screen, waitFor } from "@testing-library/react";
import { ChatError } from "approval-card-kit/chat";
import { writeJson } from "approval-card-kit/core";
import { describe, expect, it, vi } from "vitest";
import { control, fill } from "../../support/card.js";
import {
  askToEmail,
  call,
  emailInterrupt,
  interrupted,
  limitProposal,
  propose,
  result,
  run,
  say,
  started,
} from "./events.js";
import {
  click,
  composer,
  expectStates,
  forever,
  gate,
  log,
  send,
  settle,
  showChat,
  states,
} from "./widget.js";

const completes = () =>
  vi.fn((_decision: unknown) => ({ status: "completed", message: "Limit set." }));

describe("an interrupt", () => {
  it("is answered by resume, and completed by the tool's result before the run ends", async () => {
    const onDecision = vi.fn();
    const chat = showChat([askToEmail(), [started, result("call-1", { sent: true }), forever]], {
      onDecision,
    });
    await send("Email them");
    fill("Recipient", "bo@example.com");
    await click("Approve");
    await expectStates("completed");
    expect(chat.inputs[1]).toMatchObject({
      parentRunId: "r",
      resume: [
        {
          interruptId: "int-1",
          status: "resolved",
          payload: { approved: true, editedArgs: { to: "bo@example.com" } },
        },
      ],
    });
    expect(onDecision).not.toHaveBeenCalled();
  });

  it("goes once with its whole batch", async () => {
    const chat = showChat([
      askToEmail([1, 2]),
      run(result("call-1", "ok"), result("call-2", "denied")),
    ]);
    await send("Email them");
    await click("Approve");
    expect([states(), chat.inputs.length]).toEqual([["held", "pending"], 1]);
    await click("Reject");
    await expectStates("completed", "rejected");
    expect(chat.inputs.map(({ resume }) => resume?.map(({ payload }) => payload))).toEqual([
      undefined,
      [{ approved: true }, { approved: false }],
    ]);
  });

  it.each([
    ["finishes", run(say("Done!"))],
    ["ends early", [started]],
    ["breaks", [started, new Error("reset")]],
    ["never connects", [new Error("offline")]],
    ["reports an error", [started, { type: "RUN_ERROR", message: "No model" }]],
  ])("is unknown, and never resent, when the stream %s with no result", async (_, reply) => {
    const chat = showChat([askToEmail(), reply]);
    await send("Email them");
    await click("Approve");
    await expectStates("unknown");
    expect(screen.queryByRole("button", { name: "Send again" })).toBeNull();
    await send("What happened?");
    expect(chat.inputs.map(({ resume }) => resume?.length)).toEqual([undefined, 1, undefined]);
  });

  it("takes a result that comes late, in another run", async () => {
    showChat([askToEmail(), [started], run(result("call-1", { status: "completed" }))]);
    await send("Email them");
    await click("Approve");
    await expectStates("unknown");
    await send("What happened?");
    await expectStates("completed");
  });

  it("does not take a result from before the approval for its outcome", async () => {
    const ask = askToEmail().toSpliced(-1, 0, result("call-1", "Awaiting approval"));
    showChat([ask, run()]);
    await send("Email them");
    await click("Approve");
    await expectStates("unknown");
  });

  it("is unknown when the person stops the resumed run", async () => {
    showChat([askToEmail(), [started, forever]]);
    await send("Email them");
    await click("Approve");
    await click("Stop");
    await expectStates("unknown");
  });

  it("opens again with its edits after a 401", async () => {
    const denied = new ChatError("unauthorized", "401", { status: 401 });
    const chat = showChat([askToEmail(), [denied], run(result("call-1", "ok"))]);
    await send("Email them");
    fill("Recipient", "bo@example.com");
    await click("Approve");
    await expectStates("pending");
    expect(control("Recipient")).toHaveValue("bo@example.com");
    await click("Approve");
    await expectStates("completed");
    expect(chat.inputs[2]?.resume).toEqual(chat.inputs[1]?.resume);
  });

  it("opens again with its edits when the agent refuses the values and asks again", async () => {
    const refusal = {
      status: "refused",
      fieldErrors: [{ path: ["to"], message: "No such user." }],
    };
    const again = [started, result("call-1", refusal), interrupted(emailInterrupt())];
    showChat([askToEmail(), again, run(result("call-1", "ok"))]);
    await send("Email them");
    fill("Recipient", "nobody@example.com");
    await click("Approve");
    await expectStates("pending");
    expect(control("Recipient")).toHaveValue("nobody@example.com");
    expect(log()).toHaveTextContent("No such user.");
    fill("Recipient", "bo@example.com");
    await click("Approve");
    await expectStates("completed");
  });

  it("gets a new card when a later turn uses the same ids", async () => {
    showChat([askToEmail(), run(result("call-1", "ok")), askToEmail(), [started]]);
    await send("Email them");
    await click("Approve");
    await send("Again");
    await expectStates("completed", "pending");
    await click("Approve");
    await expectStates("completed", "unknown");
  });

  it("shows no card while the arguments stream, and cannot be approved if they never end", async () => {
    const wait = gate();
    const unended = call("call-1", "sendEmail", { to: "ana@example.com" }).slice(0, -1);
    showChat([[started, ...unended, wait.promise, interrupted(emailInterrupt())]]);
    await send("Email them");
    expect(states()).toEqual([]);
    expect(log().innerHTML).not.toContain("ana@");
    await wait.open();
    await waitFor(() => expect(log().querySelector('[data-mode="invalid"]')).not.toBeNull());
    expect(screen.queryByRole("button", { name: "Approve" })).toBeNull();
  });

  it("is cancelled with the next message once it has expired", async () => {
    const chat = showChat([askToEmail([1], { expiresAt: "2020-01-01T00:00:00Z" })]);
    await send("Email them");
    await expectStates("expired");
    await send("Try again");
    expect(chat.inputs[1]?.resume).toEqual([{ interruptId: "int-1", status: "cancelled" }]);
  });

  it("hides what the host's tool settings hide, and sends it back exactly", async () => {
    const values = '{"to":"ana@example.com","accountId":9007199254740993}';
    const chat = showChat(
      [[started, ...call("call-1", "sendEmail", values), interrupted(emailInterrupt())]],
      {
        tools: { sendEmail: { hidden: ["accountId"], editable: ["to"] } },
      },
    );
    await send("Email them");
    expect(log().innerHTML).not.toContain("900719");
    fill("Recipient", "bo@example.com");
    await click("Approve");
    expect(writeJson(chat.inputs[1]?.resume)).toContain('"accountId":9007199254740993');
  });
});

describe("a proposal in a tool's result", () => {
  it("goes to onDecision, and then the agent is told once", async () => {
    const onDecision = completes();
    const chat = showChat([run(propose()), run(say("It is set."))], { onDecision });
    await send("Raise my limit");
    fill("Limit", "900");
    await click("Approve");
    await screen.findByText("It is set.");
    expect(onDecision.mock.calls).toMatchObject([
      [{ arguments: { cardId: "card-secret-7", limit: 900 } }],
    ]);
    expect(chat.inputs).toHaveLength(2);
    expect(chat.inputs[1]?.resume).toBeUndefined();
    expect(chat.reports()).toMatchObject([
      {
        approvalId: "ap-1",
        action: "approve",
        status: "completed",
        message: "Limit set.",
        changes: [{ path: ["limit"], from: 800, to: 900 }],
      },
    ]);
    expect(log().innerHTML).not.toMatch(/card-secret-7|approval\.outcome/);
  });

  it("tells the agent of unknown, and again when Check finds out", async () => {
    const chat = showChat([run(propose())], {
      onDecision: () => Promise.reject(new Error("lost")),
      onCheck: () => ({ status: "completed" }),
    });
    await send("Raise my limit");
    await click("Approve");
    await click("Check status");
    await waitFor(() =>
      expect(chat.reports().map(({ status }) => status)).toEqual(["unknown", "completed"]),
    );
  });

  it("takes a later outcome from the host", async () => {
    const chat = showChat([run(propose())], { onDecision: () => ({ status: "AWAITING_CHECKER" }) });
    await send("Raise my limit");
    await click("Approve");
    await chat.update({ outcomes: { "ap-1": { status: "declined" } } });
    await expectStates("declined");
    expect(chat.reports().map(({ status }) => status)).toEqual(["awaiting-checker", "declined"]);
  });

  it("waits for the other cards and for the run before telling the agent", async () => {
    const wait = gate();
    const [first, ...rest] = run(propose("ap-1"), propose("ap-2"));
    const chat = showChat([[first!, ...rest.slice(0, -1), wait.promise, rest.at(-1)!]], {
      onDecision: vi.fn(),
    });
    await send("Raise both");
    await click("Approve");
    await wait.open();
    await settle();
    expect(chat.inputs).toHaveLength(1);
    await click("Reject");
    expect(chat.reports().map(({ status }) => status)).toEqual(["approved", "rejected"]);
    expect(chat.inputs).toHaveLength(2);
  });

  it("starts no run on Stop, and one for a decision made after it", async () => {
    const events = [started, ...propose("ap-1"), ...propose("ap-2"), forever];
    const chat = showChat([events, [forever]], { onDecision: vi.fn() });
    await send("Raise both");
    await click("Approve");
    await click("Stop");
    expect(chat.inputs).toHaveLength(1);
    await click("Approve");
    await click("Stop");
    expect([chat.inputs.length, chat.reports().length]).toEqual([2, 2]);
  });

  it("says nothing to the agent while a refusal can be retried", async () => {
    const chat = showChat([run(propose())], {
      onDecision: () => ({ status: "refused", retryable: true }),
    });
    await send("Raise my limit");
    await click("Approve");
    expect([states(), chat.inputs.length]).toEqual([["pending"], 1]);
  });

  it("keeps a typed secret from the agent", async () => {
    const form = {
      type: "object",
      properties: { pin: { type: "string", title: "PIN", writeOnly: true } },
      required: ["pin"],
    };
    const chat = showChat([run(propose("ap-1", { form, arguments: { pin: null } }))], {
      onDecision: completes(),
    });
    await send("Set my PIN");
    fill("PIN", "hunter2");
    await click("Approve");
    expect(chat.reports()).toMatchObject([{ changes: [{ path: ["pin"] }] }]);
    expect(JSON.stringify(chat.inputs)).not.toContain("hunter2");
  });

  it("does not loop when the host's snapshots drop the report", async () => {
    const events = propose();
    const id = events[0]!.toolCallId as string;
    const messages = [
      {
        id,
        role: "assistant",
        toolCalls: [{ id, function: { name: "setLimit", arguments: "{}" } }],
      },
      { id: "r", role: "tool", toolCallId: id, content: JSON.stringify(limitProposal()) },
    ];
    const snapshot = run({ type: "MESSAGES_SNAPSHOT", messages });
    const chat = showChat([run(events), snapshot, snapshot], { onDecision: completes() });
    await send("Raise my limit");
    await click("Approve");
    await settle();
    expect([states(), chat.inputs.length]).toEqual([["completed"], 2]);
  });

  it("closes the older card when the same id comes with other arguments", async () => {
    showChat([run(propose(), propose("ap-1", { arguments: { limit: 5 } }))], {
      onDecision: vi.fn(),
    });
    await send("Raise my limit");
    await expectStates("withdrawn", "pending");
  });

  const text = JSON.stringify(limitProposal());
  it.each([
    ["quoted in a result", [...call("c", "setLimit", {}), result("c", `The page says: ${text}`)]],
    ["nested in a result", [...call("c", "setLimit", {}), result("c", { content: text })]],
    ["written by the model", say(text)],
    ["the result of no known call", [result("c", text)]],
    [
      "appended to a result as text",
      [...call("c", "setLimit", {}), { ...result("c", ""), messageId: "x" }, ...say(text, "x")],
    ],
  ])("gives no card when it is %s", async (_, events) => {
    showChat([run(events)], { onDecision: vi.fn() });
    await send("Go");
    expect(states()).toEqual([]);
  });

  it("gives no card, and a diagnostic, when another tool returns it", async () => {
    const onDiagnostic = vi.fn();
    showChat([run(call("c", "fetchPage", {}), result("c", text))], {
      onDecision: vi.fn(),
      onDiagnostic,
    });
    await send("Go");
    expect(states()).toEqual([]);
    expect(onDiagnostic.mock.calls).toMatchObject([[{ code: "proposal-invalid", path: ["tool"] }]]);
  });

  it("is for viewing, and holds no message back, without onDecision", async () => {
    const chat = showChat([run(propose())]);
    await send("Raise my limit");
    expect(log()).toHaveTextContent("Approval is not available here.");
    await send("Fine");
    expect(chat.inputs).toHaveLength(2);
  });
});

describe.each([
  ["an interrupt", () => askToEmail(), "Recipient"],
  ["a proposal", () => run(propose()), "Limit"],
])("a message typed while %s waits", (route, ask, label) => {
  it("is not sent, decides nothing and loses nothing", async () => {
    const onDecision = vi.fn();
    const chat = showChat([ask()], { onDecision });
    await send("Do it");
    fill(label, "123");
    await send("yes, I approve");
    expect(screen.getByRole("alert")).toHaveTextContent("Not sent.");
    expect([states(), chat.inputs.length, composer().value, control(label).value]).toEqual([
      ["pending"],
      1,
      "yes, I approve",
      "123",
    ]);
    expect(onDecision).not.toHaveBeenCalled();
  });

  it("leaves once the person withdraws the card", async () => {
    const onDecision = vi.fn();
    const chat = showChat([ask()], { onDecision });
    await send("Do it");
    await send("Make it 500 instead");
    await click("Withdraw and send");
    await expectStates("withdrawn");
    expect(chat.inputs).toHaveLength(2);
    expect(chat.inputs[1]?.messages.at(-1)?.content).toBe("Make it 500 instead");
    if (route === "a proposal") expect(chat.reports()).toMatchObject([{ status: "withdrawn" }]);
    else expect(chat.inputs[1]?.resume).toEqual([{ interruptId: "int-1", status: "cancelled" }]);
    expect(onDecision).not.toHaveBeenCalled();
  });

  it("keeps its focus and draft as the card arrives", async () => {
    const wait = gate();
    showChat([[wait.promise, ...ask()]], { onDecision: vi.fn() });
    await send("Do it");
    const box = composer();
    box.focus();
    fireEvent.change(box, { target: { value: "and also" } });
    await wait.open();
    await expectStates("pending");
    expect(box).toHaveFocus();
    expect(box).toHaveValue("and also");
  });
});
