import { screen } from "@testing-library/react";
import { CHAT_LIMITS, overSse, type RunInput } from "approval-card-kit/chat";
import { readFileSync } from "node:fs";
import { describe, expect, it, vi } from "vitest";
import { limitProposal } from "./events.js";
import { overJson } from "./json-transport.js";
import { click, expectStates, send, showChat } from "./widget.js";

describe("the documented transport over plain JSON", () => {
  it("is in the docs as it is here", () => {
    const recipe = readFileSync("test/unit/chat/json-transport.ts", "utf8");
    expect(readFileSync("docs/chat.md", "utf8")).toContain(recipe);
  });

  it("carries a message, a proposal, its outcome and an error", async () => {
    const proposal = JSON.stringify(limitProposal());
    const fetch = vi
      .spyOn(globalThis, "fetch")
      .mockResolvedValueOnce(Response.json({ reply: "Please check.", tool: "setLimit", proposal }))
      .mockResolvedValueOnce(Response.json({ reply: "It is set." }))
      .mockResolvedValueOnce(new Response("", { status: 502 }));
    showChat([], { transport: overJson("/bot"), onDecision: () => ({ status: "completed" }) });
    await send("Raise my limit");
    await expectStates("pending");
    await click("Approve");
    await screen.findByText("It is set.");
    await send("Thanks");
    expect(await screen.findByRole("alert")).toHaveTextContent("(502)");
    expect(fetch.mock.calls.map(([, init]) => JSON.parse(init?.body as string).text)).toEqual([
      "Raise my limit",
      expect.stringContaining('"status":"completed"'),
      "Thanks",
    ]);
  });
});

describe("overSse", () => {
  async function read(chunks: Iterable<Uint8Array>) {
    const source = chunks[Symbol.iterator]();
    const body = new ReadableStream({
      pull(stream) {
        const { done, value } = source.next();
        if (done) stream.close();
        else stream.enqueue(value);
      },
    });
    const transport = overSse("/agent", { fetch: async () => new Response(body) });
    const events = [];
    const options = { signal: new AbortController().signal, keepAlive() {} };
    for await (const event of await transport({} as RunInput, options)) events.push(event);
    return events;
  }
  const bytes = (text: string) => new TextEncoder().encode(text);

  it.each(["\n", "\r\n", "\r"])("reads lines that end in %j, cut at every byte", async (end) => {
    const wire = `\ufeff: hi${end}event: x${end}data: {"type":${end}data: "한👍"}${end}${end}data: [DONE]${end}${end}data:{"type":"B"}${end}${end}`;
    const chunks = [...bytes(wire)].map((byte) => Uint8Array.of(byte));
    expect(await read(chunks)).toEqual([{ type: "한👍" }, { type: "B" }]);
  });

  it("takes an event just under the limit", async () => {
    const type = "x".repeat(CHAT_LIMITS.event - 100);
    expect(await read([bytes(`data: {"type":"${type}"}\n\n`)])).toHaveLength(1);
  });

  it.each([
    ["one line", "x"],
    ["many lines", "\ndata: "],
  ])("stops reading an endless event of %s at the limit", async (_, end) => {
    const block = bytes("x".repeat(1 << 20) + end);
    let count = 0;
    function* endless() {
      yield bytes("data: ");
      for (; ; count++) yield block;
    }
    await expect(read(endless())).rejects.toMatchObject({ code: "too-large" });
    expect(count).toBeLessThan(20);
  });
});
