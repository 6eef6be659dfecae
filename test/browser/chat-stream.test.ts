import { HttpAgent } from "@ag-ui/client";
import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import {
  askToEmail,
  call,
  finished,
  limitProposal,
  result,
  run,
  say,
  started,
} from "../unit/chat/events.js";
import { encode, liveReply, openStream, type Reply } from "./chat/host.js";
import { setUpPortal } from "./chat/portal.js";

const open = setUpPortal();
const GREETING = "안녕하세요, こんにちは, নমস্কার 👩‍👩‍👧";

const everyKind = run(
  { type: "STEP_STARTED", stepName: "plan" },
  { type: "STATE_SNAPSHOT", snapshot: { cart: ["a"], owner: { name: "x" } } },
  {
    type: "STATE_DELTA",
    delta: [
      { op: "add", path: "/cart/-", value: "b" },
      { op: "move", from: "/owner/name", path: "/a~1b" },
    ],
  },
  { type: "REASONING_START", messageId: "think" },
  { type: "REASONING_MESSAGE_START", messageId: "think", role: "reasoning" },
  { type: "REASONING_MESSAGE_CONTENT", messageId: "think", delta: "Private thought" },
  { type: "REASONING_MESSAGE_END", messageId: "think" },
  {
    type: "REASONING_ENCRYPTED_VALUE",
    subtype: "message",
    entityId: "think",
    encryptedValue: "sealed",
  },
  { type: "REASONING_END", messageId: "think" },
  say(["Looking ", "it up."], "a1"),
  {
    type: "TOOL_CALL_START",
    toolCallId: "c1",
    toolCallName: "findHub",
    parentMessageId: "a1",
    metadata: { signature: "s" },
  },
  { type: "TOOL_CALL_START", toolCallId: "c2", toolCallName: "findFile", parentMessageId: "a1" },
  { type: "TOOL_CALL_ARGS", toolCallId: "c2", delta: '{"b":' },
  { type: "TOOL_CALL_ARGS", toolCallId: "c1", delta: '{"a":1}' },
  { type: "TOOL_CALL_ARGS", toolCallId: "c2", delta: "2}" },
  { type: "TOOL_CALL_END", toolCallId: "c1" },
  { type: "TOOL_CALL_END", toolCallId: "c2" },
  say("Meanwhile."),
  result("c1", "one"),
  { ...result("c2", ""), content: [{ type: "text", text: "two" }] },
  { type: "TOOL_CALL_CHUNK", toolCallId: "c3", toolCallName: "count", delta: '{"n"' },
  { type: "TOOL_CALL_CHUNK", delta: ":3}" },
  result("c3", "three"),
  { type: "CUSTOM", name: "other", value: 1 },
  { type: "RAW", event: {} },
  { type: "STEP_FINISHED", stepName: "plan" },
  { type: "TEXT_MESSAGE_CHUNK", messageId: "a2", delta: "안녕" },
  { type: "TEXT_MESSAGE_CHUNK", delta: GREETING.slice(2) },
);

const inPieces =
  (wire: string, size: number): Reply =>
  async (response) => {
    const bytes = Buffer.from(wire);
    openStream(response);
    for (let at = 0; at < bytes.length; at += size) {
      response.write(bytes.subarray(at, at + size));
      await sleep(1);
    }
    response.end();
  };

const short = encode(run(say(GREETING)));

describe("the thread agrees with @ag-ui/client", () => {
  it.each<[string, Reply, Reply?]>([
    ["on every kind of event", everyKind],
    // The reference cannot read CRLF, so it gets the same events with LF.
    ["with CRLF", inPieces(encode(everyKind).replaceAll("\n", "\r\n"), 61), everyKind],
    [
      "with keep-alive comments",
      inPieces(`: hello\n\n${short.replaceAll("\n\n", "\n\n: ping\n\n")}`, 50),
    ],
    ["with characters split across chunks", inPieces(short, 2)],
    [
      "with a 1.1 MB tool result",
      inPieces(
        encode(run(call("c", "list", {}), result("c", "가x".repeat(275_000)), say(GREETING))),
        65_537,
      ),
    ],
    ["with unknown events", run({ type: "FROM_THE_FUTURE", messageId: 7 }, say(GREETING))],
    [
      "with a snapshot",
      (response, { messages }) => {
        const snapshot = {
          type: "MESSAGES_SNAPSHOT",
          messages: [...messages, { id: "kept", role: "assistant", content: GREETING }],
        };
        openStream(response).end(encode(run(say("Draft"), snapshot)));
      },
    ],
  ])("%s", async (_, reply, reference = reply) => {
    const { url, send, idle, log, inputs, problems } = await open([reply, run(), reference, run()]);
    await send("Hi");
    await log.getByText(GREETING).waitFor();
    await idle();
    const shown = await log.locator(".ack-chat-markdown").allInnerTexts();
    expect(await log.innerText()).not.toMatch(/Private thought|가x/);
    await send("Next");
    await expect.poll(() => inputs.length).toBe(2);

    const agent = new HttpAgent({ url: `${url}/agent`, initialMessages: inputs[0].messages });
    await agent.runAgent();
    expect(shown).toEqual(
      agent.messages.flatMap(({ role, content }) => (role === "assistant" && content) || []),
    );
    agent.addMessage(inputs[1].messages.at(-1));
    await agent.runAgent();
    expect(inputs[1].messages).toEqual(inputs[3].messages);
    expect(inputs[1].state).toEqual(inputs[3].state);
    expect(problems).toEqual([]);
  });
});

describe("a failure says what happened, and nothing is resent unasked", () => {
  const half = encode([started, ...say("Half a reply").slice(0, 2)]);
  const json = { "Content-Type": "application/json" };
  it.each<[string, Reply, RegExp]>([
    ["401", (response) => response.writeHead(401).end(), /session has ended/],
    [
      "502",
      (response) => response.writeHead(502).end("<h1>Bad gateway</h1>"),
      /error \(502\)\.\s*Send again$/,
    ],
    [
      "503 with a message",
      (response) => response.writeHead(503, json).end('{"message":"No tools are up."}'),
      /No tools are up\./,
    ],
    [
      "a login page",
      (response) => response.writeHead(200, { "Content-Type": "text/html" }).end("<form>"),
      /sign in again/,
    ],
    ["a stalled stream", (response) => openStream(response).write(half), /stopped responding/],
    ["no headers at all", () => {}, /stopped responding/],
    [
      "a dropped connection",
      (response) =>
        openStream(response).write(half, () => setTimeout(() => response.destroy(), 50)),
      /connection was lost/,
    ],
    [
      "a stream that ends early",
      (response) => openStream(response).end(half),
      /connection was lost/,
    ],
    [
      "an event that is not JSON",
      (response) => openStream(response).end("data: {oops\n\n"),
      /could not be read/,
    ],
  ])("%s", async (name, reply, words) => {
    const patience = /stalled|no headers/.test(name) ? 'stall-timeout="1500"' : "";
    const body = `<approval-chat url="/agent" ${patience}></approval-chat>`;
    const { page, send, button, log, inputs } = await open([reply, run(say("Hello."))], { body });
    await send("Hi");
    expect(await page.getByRole("alert").innerText()).toMatch(words);
    if (/stalled|ends early/.test(name)) expect(await log.innerText()).toContain("Half a reply");
    expect(inputs).toHaveLength(1);
    await button("Send again").click();
    await log.getByText("Hello.").waitFor();
  });

  it("but keep-alive comments are no stall", async () => {
    const slow = async (response: ServerResponse) => {
      openStream(response);
      for (let beat = 0; beat < 25; beat++) await sleep(100, response.write(": ping\n\n"));
      response.end(short);
    };
    const { send, log } = await open([slow], {
      body: '<approval-chat url="/agent" stall-timeout="1500"></approval-chat>',
    });
    await send("Hi");
    await log.getByText(GREETING).waitFor();
  });

  it("an endless event is refused, and its connection closed", async () => {
    let written = 0;
    let isClosed = false;
    const endless = (response: ServerResponse) => {
      const block = "x".repeat(1 << 20);
      const pour = () => response.write(block, (error) => error || (written++, pour()));
      openStream(response)
        .on("close", () => (isClosed = true))
        .write("data: ", pour);
    };
    const { page, send } = await open([endless]);
    await send("Hi");
    expect(await page.getByRole("alert").innerText()).toMatch(/too large/);
    await expect.poll(() => isClosed).toBe(true);
    expect(written).toBeLessThan(100);
  });
});

it("Stop closes the connection", async () => {
  const live = liveReply();
  const { send, button, log } = await open([live.reply]);
  await send("Hi");
  await live.write(started, ...say("Part").slice(0, 2));
  await log.getByText("Part").waitFor();
  const stream = await live.stream;
  await button("Stop").click();
  await expect.poll(() => stream.closed).toBe(true);
});

describe("approvals over the wire", () => {
  it("an interrupt's edit is resumed, with fresh headers for each request", async () => {
    const script =
      'let n = 0; document.querySelector("approval-chat").headers = () => ({ "X-Token": String(++n) });';
    const { page, send, button, states, inputs, headers, problems } = await open(
      [askToEmail(), run(result("call-1", "ok"))],
      { script },
    );
    await send("Email them");
    await page.getByLabel("Recipient", { exact: true }).fill("bo@example.com");
    await button("Approve").dblclick();
    await expect.poll(states).toEqual(["completed"]);
    expect(inputs.map(({ resume }) => resume?.[0].payload.editedArgs)).toEqual([
      undefined,
      { to: "bo@example.com" },
    ]);
    expect([headers.map((one) => one["x-token"]), problems]).toEqual([["1", "2"], []]);
  });

  it("a connection that drops after the resume gives unknown", async () => {
    const drops: Reply = (response) =>
      openStream(response).write(encode([started]), () => response.destroy());
    const { send, button, states, idle, inputs } = await open([askToEmail(), drops]);
    await send("Email them");
    await button("Approve").click();
    await expect.poll(states).toEqual(["unknown"]);
    await idle();
    expect([inputs.length, await button("Send again").count()]).toEqual([2, 0]);
  });

  const exact = JSON.stringify(limitProposal()).replace('"card-secret-7"', "9007199254740993");
  it("a returned proposal keeps its long numbers, and the report is valid AG-UI", async () => {
    const { send, button, log, decisions } = await open([
      run(call("c", "setLimit", {}), result("c", exact)),
      run(say("It is set.")),
    ]);
    await send("Raise my limit");
    await button("Approve").click();
    await log.getByText("It is set.").waitFor();
    expect(decisions).toEqual([expect.stringContaining('"cardId":9007199254740993')]);
  });

  it("a proposal in an interrupt's metadata is not refused for its long numbers", async () => {
    const interrupts = [{ id: "i", reason: "tool_call", metadata: { proposal: "HERE" } }];
    const wire = encode([
      started,
      { ...finished, outcome: { type: "interrupt", interrupts } },
    ]).replace('"HERE"', exact);
    const { page, send } = await open([(response) => openStream(response).end(wire)]);
    await send("Raise my limit");
    expect(await page.locator("[data-approval-card]").getAttribute("data-mode")).not.toBe(
      "invalid",
    );
  });
});
