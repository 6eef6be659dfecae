import { fireEvent, screen } from "@testing-library/react";
import { describe, expect, it, vi } from "vitest";
import type { ChatHistory, ChatWidgetProps } from "../../../src/chat/index.js";
import { askToEmail, call, emailInterrupt, finished, interrupted } from "./events.js";
import { limitProposal, propose, result, run, say, started } from "./events.js";
import { click, composer, expectStates, forever, gate, log, send, settle } from "./widget.js";
import { showChat, states, type Step } from "./widget.js";

const lost = [new TypeError("Failed to fetch")];
const ask = (to: string, more = {}) => [
  started,
  ...call("call-1", "sendEmail", { to }),
  interrupted(emailInterrupt(1, more)),
];
const cardTexts = () =>
  [...document.querySelectorAll("[data-approval-card]")].map((card) =>
    [card.textContent, card.querySelector("input")?.value].join(),
  );

/** A chat whose host keeps what `onHistoryChange` gives, as JSON. */
function keptChat(replies: Step[][], props: Partial<ChatWidgetProps> = {}) {
  let kept = "null";
  const onHistoryChange = (history: ChatHistory) => (kept = JSON.stringify(history));
  let chat = showChat(replies, { ...props, onHistoryChange });
  return {
    ...chat,
    async reload(next: Step[][] = []) {
      const history = JSON.parse(kept);
      chat.unmount();
      chat = showChat(next, { ...props, onHistoryChange, history });
      await settle();
      return chat;
    },
  };
}

describe("an approval whose reply was lost", () => {
  it.each([
    [
      "another tool",
      [...call("call-1", "listMail", {}), result("call-1", { status: "completed" })],
    ],
    [
      "the same tool, with other values",
      [...call("call-1", "sendEmail", { to: "x@y.z" }), result("call-1", { status: "completed" })],
    ],
    ["a note that closes the dangling call", [result("call-1", "The call was cancelled.")]],
  ])("is not completed by a later result of %s", async (_, events) => {
    const chat = keptChat([askToEmail(), lost, run(events)]);
    await send("Mail");
    await click("Approve");
    await send("Did it go?");
    expect(states()).toEqual(["unknown"]);
    await chat.reload();
    expect(states()).toEqual(["unknown"]);
    expect(cardTexts()[0]).toContain("user1@example.com");
  });

  it("takes its late outcome though another request came in between", async () => {
    showChat([askToEmail(), lost, askToEmail([2]), run(result("call-1", { status: "completed" }))]);
    await send("Mail");
    await click("Approve");
    await send("Another");
    await click("Reject");
    await expectStates("completed", "rejected");
  });

  it("is cancelled, never repeated, if the agent refuses to go on without an answer", async () => {
    const refusal = [started, { type: "RUN_ERROR", message: "An interrupt is open." }];
    const chat = keptChat([askToEmail(), lost, refusal, run(say("Hello")), run()]);
    await send("Mail");
    await click("Approve");
    await send("Hello?");
    await click("Send again");
    await send("Thanks");
    expect(chat.inputs.slice(2).map(({ resume }) => resume)).toEqual([
      undefined,
      [{ interruptId: "int-1", status: "cancelled" }],
      undefined,
    ]);
    await chat.reload();
    expect(states()).toEqual(["unknown"]);
  });

  it.each([{}, { runId: "r" }])(
    "does not open again from a stale history with %j",
    async (more) => {
      const toolCalls = [
        {
          id: "call-1",
          type: "function" as const,
          function: { name: "sendEmail", arguments: '{"to":"user1@example.com"}' },
        },
      ];
      const stale = {
        messages: [{ id: "a", role: "assistant" as const, toolCalls }],
        interrupts: [emailInterrupt()],
        ...more,
      };
      let stored: ChatHistory | undefined;
      const history = (id: string) => (id === "A" ? stored : undefined);
      const chat = showChat([askToEmail(), [started, forever]], { threadId: "A", history });
      await send("Mail");
      await click("Approve");
      stored = stale;
      await chat.update({ threadId: "B" });
      await chat.update({ threadId: "A" });
      expect(states()).toEqual(["unknown"]);
    },
  );
});

it("an interrupt opens again when the host could not get its token", async () => {
  const body = askToEmail().map((event) => `data: ${JSON.stringify(event)}\n\n`);
  const fetch = vi.fn(async () => new Response(body.join("")));
  const headers = vi.fn().mockResolvedValueOnce({}).mockRejectedValue(new Error("Signed out"));
  showChat([], { transport: undefined, url: "/agent", fetch, headers });
  await send("Mail");
  await click("Approve");
  expect(fetch).toHaveBeenCalledOnce();
  await expectStates("pending");
});

describe("an agent that numbers its calls afresh", () => {
  it("has each card in its place, with its own values and outcome, after a reload too", async () => {
    const replies = [
      ask("a@x.y"),
      run(result("call-1", "Sent")),
      ask("b@x.y"),
      run(),
      ask("c@x.y"),
    ];
    const chat = keptChat(replies);
    await send("First");
    await click("Approve");
    await send("Second");
    await click("Reject");
    await send("Third");
    for (const step of [settle, () => chat.reload()]) {
      await step();
      expect(states()).toEqual(["completed", "rejected", "pending"]);
      expect(cardTexts().map((text) => /[abc]@x\.y/.exec(text)?.[0])).toEqual([
        "a@x.y",
        "b@x.y",
        "c@x.y",
      ]);
      expect(log().textContent).toMatch(/First.*a@x.*Second.*b@x.*Third.*Recipient/);
    }
  });

  it("keeps a proposal when the next call of the run has its id", async () => {
    const first = [...call("0", "setLimit", {}), result("0", limitProposal())];
    const second = [...call("0", "findCard", {}), result("0", "Found")];
    const chat = showChat([run(first, second)], { onDecision: () => {} });
    await send("Raise it");
    expect(states()).toEqual(["pending"]);
    await click("Reject");
    const ids = chat.inputs[1]!.messages.map(({ id }) => id);
    expect(new Set(ids).size).toBe(ids.length);
  });

  it.each([
    ["interrupt", "int-1", ask("a@x.y"), ask("b@x.y")],
    [
      "proposal",
      "ap-1",
      run(propose()),
      run(propose("ap-1", { arguments: { cardId: "other", limit: 5 } })),
    ],
  ])("does not hand an old entry of `outcomes` to a new %s", async (_, id, first, second) => {
    const chat = showChat([first, run(), second], { onDecision: () => ({ status: "completed" }) });
    await send("First");
    await click("Approve");
    await chat.update({ outcomes: { [id]: { status: "completed" } } });
    await send("Second");
    await chat.update({ outcomes: { [id]: { status: "completed" } } });
    expect(states()).toEqual(["completed", "pending"]);
  });
});

describe("a call that has a result before its interrupt", () => {
  const held = (value: object | string, more = {}) => [
    started,
    ...call("call-1", "setLimit", { limit: 800 }),
    result("call-1", value),
    interrupted(emailInterrupt(1, more)),
  ];

  it("is live after a reload, and that result never completes it", async () => {
    const chat = keptChat([held("Awaiting approval")]);
    await send("Raise it");
    await chat.reload([lost]);
    expect(states()).toEqual(["pending"]);
    await click("Approve");
    await chat.reload();
    expect(states()).toEqual(["unknown"]);
  });

  it("has one card when both carry the proposal", async () => {
    const proposal = limitProposal();
    const chat = keptChat([held(proposal, { metadata: { proposal } })], { onDecision: () => {} });
    await send("Raise it");
    expect(states()).toEqual(["pending"]);
    await chat.reload();
    expect(states()).toEqual(["pending"]);
  });
});

describe("a decided proposal is not live after a reload", () => {
  it("while its decision is on the way", async () => {
    const chat = keptChat([run(propose())], { onDecision: () => forever });
    await send("Raise it");
    await click("Approve");
    await chat.reload();
    expect(states()).toEqual(["unknown"]);
  });

  it("while the run is still going", async () => {
    const onDecision = () => ({ status: "completed" });
    const chat = keptChat([[started, ...propose(), forever]], { onDecision });
    await send("Raise it");
    await click("Approve");
    await chat.reload();
    expect(states()).toEqual(["completed"]);
  });

  it("when the agent's snapshot left the report out", async () => {
    const snapshot = { type: "MESSAGES_SNAPSHOT", messages: [] as object[] };
    const { promise, open } = gate();
    const onDecision = () => ({ status: "completed" });
    const chat = keptChat([run(propose()), [started, promise, snapshot, finished]], { onDecision });
    await send("Raise it");
    await click("Approve");
    snapshot.messages = chat.inputs[1]!.messages.slice(0, -1);
    await open();
    await settle();
    await chat.reload();
    expect(states()).toEqual(["completed"]);
  });

  it("unless the server refused it for now", async () => {
    const { promise, open } = gate();
    const chat = keptChat([run(propose())], { onDecision: () => promise });
    await send("Raise it");
    await click("Approve");
    await open({ status: "refused", retryable: true });
    await settle();
    await chat.reload();
    expect(states()).toEqual(["pending"]);
  });
});

it("a run that the agent's side cancelled says that it stopped", async () => {
  showChat([[started, ...say("Half"), { ...finished, outcome: { type: "cancelled" } }]]);
  await send("Go");
  expect(log().textContent).toContain("Stopped.");
});

it("each thread keeps its own draft", async () => {
  const chat = showChat([], { threadId: "A" });
  fireEvent.change(composer(), { target: { value: "For A" } });
  await chat.update({ threadId: "B" });
  expect(composer().value).toBe("");
  await chat.update({ threadId: "A" });
  expect(composer().value).toBe("For A");
  expect(screen.getByRole("button", { name: "Send" }).ariaDisabled).toBeNull();
});

it("an entry of `outcomes` from another thread does not settle a new interrupt", async () => {
  showChat([askToEmail()], { outcomes: { "int-1": { status: "completed" } } });
  await send("Mail");
  expect(states()).toEqual(["pending"]);
});

it("a resumed run may announce its call again, after a report on another card", async () => {
  const first = [started, ...propose(), ...askToEmail().slice(1)];
  const again = run(
    call("call-1", "sendEmail", { to: "user1@example.com" }),
    result("call-1", "Sent"),
  );
  showChat([first, again], { onDecision: () => ({ status: "drafted" }) });
  await send("Both");
  await click("Approve");
  await click("Approve");
  await expectStates("drafted", "completed");
});

describe("a request that is refused and asked again", () => {
  const refusal = { status: "refused", fieldErrors: [{ path: ["to"], message: "Unknown" }] };
  const retype = () =>
    fireEvent.change(screen.getByRole("textbox", { name: /Recipient/ }), {
      target: { value: "new@example.com" },
    });

  it.each(["call-1", "call-9"])("takes its outcome from the new call, %s", async (id) => {
    const again = [
      started,
      result("call-1", refusal),
      ...call(id, "sendEmail", { to: "user1@example.com" }),
      interrupted(emailInterrupt(1, { toolCallId: id })),
    ];
    const chat = keptChat([askToEmail(), again, run(result(id, "Sent"))]);
    await send("Mail");
    await click("Approve");
    retype();
    await click("Approve");
    await expectStates("completed");
    await chat.reload();
    expect(states()).toEqual(["completed"]);
  });

  it("leaves the rest of its batch as it ended", async () => {
    const results = [result("call-1", refusal), result("call-2", "Sent")];
    const again = [started, ...results, interrupted(emailInterrupt(1))];
    const chat = keptChat([askToEmail([1, 2]), again, run(result("call-1", "Sent"))]);
    await send("Mail");
    await click("Approve");
    await click("Approve");
    retype();
    await click("Approve");
    await chat.reload();
    expect(states()).toEqual(["completed", "completed"]);
  });
});

it("an interrupt that Check opened again is withdrawn like any other", async () => {
  const chat = showChat([askToEmail(), lost], { onCheck: () => ({ status: "pending" }) });
  await send("Mail");
  await click("Approve");
  await click(/^Check/);
  await send("Never mind");
  await click("Withdraw and send");
  expect(states()).toEqual(["withdrawn"]);
  expect(chat.inputs[2]!.resume).toEqual([{ interruptId: "int-1", status: "cancelled" }]);
});

it("an entry of `outcomes` for an id that two sources share completes neither card", async () => {
  const both = run(propose("ap-1", { source: "Cards" }), propose("ap-1", { source: "Loans" }));
  const chat = showChat([both], { onDecision: vi.fn() });
  await send("Both");
  await click("Approve");
  await click("Approve");
  await chat.update({ outcomes: { "ap-1": { status: "completed" } } });
  expect(states()).toEqual(["unknown", "unknown"]);
});
