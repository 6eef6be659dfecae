import fc from "fast-check";
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it, vi } from "vitest";
import { Conversation } from "../../../src/chat/thread/conversation.js";
import { patched } from "../../../src/chat/thread/json-patch.js";
import { createDecisionStore } from "../../../src/core/decision/store.js";
import { mutated, runs } from "../properties/arbitraries.js";
import { askToEmail, call, propose, result, run, say } from "./events.js";

const SAMPLES = [
  askToEmail([1, 2]),
  run(say(["a", "b"], "m"), propose(), result("call-1", { status: "completed" })),
  run(
    { type: "STATE_SNAPSHOT", snapshot: { list: [1], a: {} } },
    { type: "STATE_DELTA", delta: [{ op: "add", path: "/__proto__/polluted", value: 1 }] },
    {
      type: "STATE_DELTA",
      delta: [{ op: "copy", from: "/a", path: "/constructor/prototype/polluted" }],
    },
    { type: "CUSTOM", name: "portal.guide", value: { menuPath: ["A"], notes: ["B"], route: "/" } },
    { type: "CUSTOM", name: "tools.unavailable", value: { tools: ["a", { name: "b" }] } },
    { type: "TEXT_MESSAGE_CHUNK", messageId: "__proto__", delta: "x", metadata: { a: 1 } },
    { type: "TOOL_CALL_CHUNK", toolCallId: "constructor", toolCallName: "toString", delta: "{}" },
    call("c", "f", { a: 1 }),
    {
      type: "MESSAGES_SNAPSHOT",
      messages: [
        { id: "u", role: "user", content: [{ type: "text", text: "hi" }] },
        {
          id: "a",
          role: "assistant",
          toolCalls: [{ id: "c", function: { name: "f", arguments: "{}" } }],
        },
        { id: "r", role: "tool", toolCallId: "c", content: "x" },
      ],
    },
  ),
];

function converse(replies: unknown[]) {
  const stores = new Map();
  const found = { history: undefined as unknown, codes: [] as string[] };
  const conversation = new Conversation("t", () => ({
    transport: () => (replies.shift() ?? run()) as never,
    recordFor: (name) => ({
      decisions: stores.get(name) ?? stores.set(name, createDecisionStore()).get(name),
    }),
    onDecision() {},
    onDiagnostic() {},
    onError: ({ cause }) => found.codes.push(...(cause instanceof Error ? [cause.name] : [])),
    onHistoryChange: (history) => (found.history = history),
  }));
  conversation.open();
  return { conversation, found };
}

describe("the thread logic", () => {
  it("survives mutated and shuffled events, and its own history loads again", async () => {
    vi.useFakeTimers();
    const events = mutated(
      fc.oneof(fc.constantFrom(...SAMPLES), fc.shuffledSubarray(SAMPLES.flat(), { minLength: 1 })),
    );
    await fc.assert(
      fc.asyncProperty(events, events, async (...replies) => {
        const { conversation, found } = converse(structuredClone(replies));
        for (const text of ["one", "two"]) {
          expect(conversation.send(text, true)).toBe(true);
          await vi.advanceTimersByTimeAsync(10);
          expect(conversation.view.status).toBe("idle");
        }
        // A fault of ours would reach `onError` as the cause of a broken connection.
        expect(found.codes).toEqual([]);
        const again = converse([]).conversation;
        again.load(() => JSON.parse(JSON.stringify(found.history)));
        expect(again.view.error).toBeUndefined();
        for (const one of [conversation, again]) one.close();
        await vi.advanceTimersByTimeAsync(1);
        expect([vi.getTimerCount(), Object.keys(Object.prototype)]).toEqual([0, []]);
      }),
      runs(300),
    );
  }, 600_000);

  it("shows a mutated history or says that it cannot", async () => {
    vi.useFakeTimers();
    const { conversation, found } = converse([SAMPLES[2], SAMPLES[1], SAMPLES[0]]);
    for (const text of ["one", "two", "three"]) {
      conversation.send(text, true);
      await vi.advanceTimersByTimeAsync(10);
    }
    fc.assert(
      fc.property(mutated(fc.constant(found.history)), (history) => {
        const again = converse([]).conversation;
        again.load(() => history as never);
        const { error, items, status } = again.view;
        expect([status, error ? items : []]).toEqual(["idle", []]);
        again.close();
      }),
      runs(300),
    );
  }, 600_000);

  it("imports no React", () => {
    for (const file of readdirSync("src/chat/thread"))
      expect(readFileSync(`src/chat/thread/${file}`, "utf8")).not.toMatch(
        /from "(react|.*\/card\/)/,
      );
  });
});

describe("a state patch", () => {
  const state = Object.freeze({ list: Object.freeze([1, 2]), "a/b": null });
  it.each([
    [
      { op: "add", path: "/list/1", value: 9 },
      { list: [1, 9, 2], "a/b": null },
    ],
    [
      { op: "remove", path: "/list/0" },
      { list: [2], "a/b": null },
    ],
    [
      { op: "replace", path: "/a~1b", value: 0 },
      { list: [1, 2], "a/b": 0 },
    ],
    [
      { op: "move", from: "/list/0", path: "/list/-" },
      { list: [2, 1], "a/b": null },
    ],
    [
      { op: "copy", from: "/list/1", path: "/c" },
      { list: [1, 2], "a/b": null, c: 2 },
    ],
    [{ op: "replace", path: "", value: [] }, []],
  ])("applies %j", (operation, wanted) => expect(patched(state, [operation])).toEqual(wanted));

  it.each([
    [{ op: "test", path: "/list/0", value: 2 }],
    [{ op: "add", path: "/list/9", value: 1 }],
    [{ op: "remove", path: "/missing" }],
    [{ op: "add", path: "/__proto__/polluted", value: 1 }],
    [{ op: "replace", path: "/list/length", value: 0 }],
  ])("changes nothing when it has %j", (operation) => {
    expect(patched(state, [{ op: "add", path: "/x", value: 1 }, operation])).toBe(state);
  });

  it("cannot double the state without end", () => {
    const doubling = Array.from({ length: 60 }, (_, at) => ({
      op: "copy",
      from: "",
      path: `/${at}`,
    }));
    const large = { text: "x".repeat(100_000) };
    expect(patched(large, doubling)).toBe(large);
  });
});
