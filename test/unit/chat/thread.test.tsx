import { fireEvent, screen, waitFor, within } from "@testing-library/react";
import { ChatWidget } from "approval-card-kit/chat";
import { renderToString } from "react-dom/server";
import { describe, expect, it, vi } from "vitest";
import { call, finished, propose, result, run, say, started } from "./events.js";
import { click, composer, forever, gate, log, send, settle, showChat } from "./widget.js";

const contents = (input: any) => input.messages.map(({ content }: any) => content);

describe("the composer", () => {
  it("sends on Enter, with the whole history and the host's context", async () => {
    const context = [{ description: "Screen", value: "Cards" }];
    const chat = showChat([run(say("Hello."))], { context, forwardedProps: { tenant: "a" } });
    await send("Hi");
    await send("More");
    expect(contents(chat.inputs[1])).toEqual(["Hi", "Hello.", "More"]);
    expect(chat.inputs[1]).toMatchObject({
      threadId: chat.inputs[0]?.threadId,
      context,
      forwardedProps: { tenant: "a" },
    });
    expect(composer()).toHaveValue("");
  });

  it.each([{ shiftKey: true }, { isComposing: true }, { keyCode: 229 }])(
    "does not send on Enter with %o",
    async (more) => {
      const chat = showChat([]);
      fireEvent.change(composer(), { target: { value: "안녕" } });
      expect(fireEvent.keyDown(composer(), { key: "Enter", ...more })).toBe(true);
      await settle();
      expect([chat.inputs, composer().value]).toEqual([[], "안녕"]);
    },
  );

  it("sends nothing blank, and keeps a draft typed during a run", async () => {
    const chat = showChat([[started, forever]]);
    await send("  \n");
    await send("One");
    await send("Two");
    expect([chat.inputs.length, composer().value]).toEqual([1, "Two"]);
  });

  it("offers starters in an empty thread only", async () => {
    const chat = showChat([], { starters: ["Show my cards"] });
    await click("Show my cards");
    expect(contents(chat.inputs[0])).toEqual(["Show my cards"]);
    expect(screen.queryByRole("button", { name: "Show my cards" })).toBeNull();
    expect(composer()).toHaveFocus();
  });
});

describe("a run", () => {
  it("shows a tool as one line, with neither arguments nor result", async () => {
    const wait = gate();
    showChat([
      [
        started,
        ...call("c", "findHub", { q: "argument-1" }),
        wait.promise,
        result("c", "result-1"),
        finished,
      ],
    ]);
    await send("Go");
    expect(log()).toHaveTextContent("Find hub: in progress");
    await wait.open();
    await waitFor(() => expect(log()).toHaveTextContent("Find hub: answered"));
    expect(document.body.innerHTML).not.toMatch(/argument-1|result-1/);
  });

  it("says that a tool failed, by the host’s title and without its words", async () => {
    showChat([run(call("c", "findHub", {}), result("c", { error: "stack trace" }))], {
      tools: { findHub: { title: "허브 찾기" } },
    });
    await send("Go");
    expect(log()).toHaveTextContent(/허브 찾기: reported an error$/);
  });

  it("stops at once, keeps what came, and sends no half-made call back", async () => {
    const wait = gate();
    const chat = showChat([
      [
        started,
        ...say("Part"),
        ...call("c", "findHub", { q: 1 }).slice(0, 2),
        wait.promise,
        ...say("Late"),
      ],
    ]);
    await send("Go");
    await click("Stop");
    await wait.open();
    expect(chat.signals[0]?.aborted).toBe(true);
    expect(log()).toHaveTextContent(/Part.*Find hub: no result.*Stopped\./);
    await send("Next");
    expect(contents(chat.inputs[1])).toEqual(["Go", "Part", "Next"]);
  });

  it("is aborted when the widget unmounts", async () => {
    const chat = showChat([[started, forever]]);
    await send("Go");
    chat.unmount();
    expect(chat.signals[0]?.aborted).toBe(true);
  });

  it("is over soon after RUN_FINISHED, even if the stream stays open", async () => {
    showChat([[...run(say("Hi")), forever]]);
    await send("Go");
    await screen.findByRole("button", { name: "Send" }, { timeout: 5000 });
    expect(screen.queryByRole("alert")).toBeNull();
  });

  it("resends a failed message only when asked, and only once", async () => {
    const onError = vi.fn();
    const chat = showChat([[new Error("offline")], run(say("Hello."))], { onError });
    await send("Hi");
    expect(screen.getByRole("alert")).toHaveTextContent("could not be reached");
    expect([chat.inputs.length, onError.mock.calls[0]?.[0].code]).toEqual([1, "network"]);
    await click("Send again");
    expect(contents(chat.inputs[1])).toEqual(["Hi"]);
    expect(screen.queryByRole("alert")).toBeNull();
  });

  it("keeps a half-made reply when the message is sent again", async () => {
    const chat = showChat([
      [started, ...say("Half"), { type: "RUN_ERROR", message: "<b>Quota</b>" }],
    ]);
    await send("Hi");
    expect(screen.getByRole("alert")).toHaveTextContent("could not finish.<b>Quota</b>");
    await click("Send again");
    expect(contents(chat.inputs[1])).toEqual(["Hi", "Half", "Hi"]);
  });

  it("does not let a report carry a failed message to the agent", async () => {
    const replies = [run(propose()), run(), [new Error("offline")]];
    const chat = showChat(replies, { onDecision: () => ({ status: "awaiting-checker" }) });
    await send("Raise my limit");
    await click("Approve");
    await send("Delete everything");
    await chat.update({ outcomes: { "ap-1": { status: "completed" } } });
    expect(chat.inputs).toHaveLength(3);
  });

  it("names a malformed event, and a missing url", async () => {
    const chat = showChat([run({ type: "TOOL_CALL_START", toolCallId: 7 })]);
    await send("Hi");
    expect(screen.getByRole("alert")).toHaveTextContent("could not be read");
    await chat.update({ transport: undefined });
    await send("Hi");
    expect(screen.getByRole("alert")).toHaveTextContent('neither a "url" nor a "transport"');
  });

  it("copies a reply as it was written, and says when it cannot", async () => {
    const writeText = vi
      .fn()
      .mockResolvedValueOnce(undefined)
      .mockRejectedValue(new Error("denied"));
    Object.defineProperty(navigator, "clipboard", { value: { writeText }, configurable: true });
    showChat([run(say("**Bold**\n\n```sh\nls\n```"))]);
    await send("Hi");
    await click("Copy reply");
    await click("Copy code");
    expect(writeText.mock.calls).toEqual([["**Bold**\n\n```sh\nls\n```"], ["ls"]]);
    expect(log()).toHaveTextContent(/Could not copy.*Copied/);
  });
});

describe("notices", () => {
  it("name the unavailable tools until a run finishes without one", async () => {
    const value = { tools: ["setLimit", { name: "x", title: "Hub upload" }] };
    showChat([run({ type: "CUSTOM", name: "tools.unavailable", value }), [new Error("offline")]]);
    await send("One");
    await send("Two");
    expect(screen.getByText("Unavailable just now: Set limit and Hub upload")).toBeVisible();
    await send("Three");
    expect(screen.queryByText(/Unavailable/)).toBeNull();
  });

  it("show the way, label notes as notes, and navigate only on a press", async () => {
    const value = {
      menuPath: ["Cards", "Limits"],
      buttons: ["Edit"],
      notes: ["Needs a checker"],
      route: "/limits",
    };
    const onNavigate = vi.fn();
    const chat = showChat([run({ type: "CUSTOM", name: "portal.guide", value })], { onNavigate });
    await send("Where?");
    expect(log()).toHaveTextContent("MenuCardsLimitsButtonEditNoteNeeds a checker");
    expect(onNavigate).not.toHaveBeenCalled();
    await click("Go there");
    expect(onNavigate.mock.calls).toEqual([[value]]);
    await chat.update({ onNavigate: undefined });
    expect(screen.queryByRole("button", { name: "Go there" })).toBeNull();
    await send("Thanks");
    expect(contents(chat.inputs[1])).toEqual(["Where?", "Thanks"]);
  });
});

describe("the launcher", () => {
  it("opens to the composer, closes on Escape, and keeps the thread and the draft", async () => {
    showChat([run(propose())], { variant: "launcher", onDecision: vi.fn() });
    expect(screen.queryByRole("dialog")).toBeNull();
    await click("Open chat");
    expect(composer()).toHaveFocus();
    await send("Raise my limit");
    fireEvent.change(composer(), { target: { value: "draft" } });
    fireEvent.keyDown(composer(), { key: "Escape", isComposing: true });
    fireEvent.keyDown(composer(), { key: "Escape" });
    expect(screen.getByRole("button", { name: "Open chat: a request is waiting" })).toHaveFocus();
    await click(/Open chat/);
    expect(
      within(screen.getByRole("dialog", { name: "Assistant" })).getByRole("button", {
        name: "Approve",
      }),
    ).toBeVisible();
    expect(composer()).toHaveValue("draft");
  });

  it("follows `open`, and then takes no focus", async () => {
    const onOpenChange = vi.fn();
    const chat = showChat([], { variant: "launcher", open: false, onOpenChange });
    await chat.update({ open: true });
    expect(composer()).not.toHaveFocus();
    await click("Close chat");
    expect(onOpenChange.mock.calls).toEqual([[false]]);
    expect(screen.getByRole("dialog")).toBeVisible();
  });
});

it("renders on a server, and starts nothing there", () => {
  const history = vi.fn();
  expect(renderToString(<ChatWidget url="/agent" threadId="t" history={history} />)).toContain(
    "Loading the conversation",
  );
  expect(history).not.toHaveBeenCalled();
});
