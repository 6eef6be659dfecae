import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { request as httpRequest } from "node:http";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { startPart } from "../../demo/part.ts";
import { approval, identity, UPLOAD } from "../unit/demo/bank.ts";
import { connectionsOf, converse, parentOf, startDemo, type Demo } from "./portal/demo.ts";
import { startMockModel } from "./portal/mock-model.ts";

const KEY = "not-a-real-key";
let model: Awaited<ReturnType<typeof startMockModel>>;
let demo: Demo;

beforeAll(async () => {
  model = await startMockModel();
  demo = await startDemo({
    DEMO_MODEL_URL: `${model.url}/v1`,
    DEMO_MODEL: "mock-1",
    DEMO_MODEL_KEY: KEY,
    NODE_OPTIONS: `--import=${new URL("portal/collect-on-signal.mjs", import.meta.url).href}`,
  });
});

afterAll(async () => {
  await demo?.stop();
  model.close();
});

const asMina = () => converse(demo.url, { "x-demo-user": "mina" });

async function start(name: string, settings = {}) {
  const script = new URL(`../../demo/${name}/main.ts`, import.meta.url);
  const part = await startPart(script, {
    DEMO_DB: "",
    DEMO_MODEL: "",
    DEMO_MODEL_URL: "",
    ...settings,
  });
  onTestFinished(() => void part.child.kill());
  return { ...part, kill: () => (part.child.kill(), once(part.child, "exit")) };
}

function statusOf(url: string, headers: object, method = "POST") {
  return new Promise((resolve, reject) => {
    const all = {
      "content-type": "application/json",
      "x-demo-user": "mina",
      ...identity("mina"),
      ...headers,
    };
    httpRequest(url, { method, headers: all, agent: false }, (response) =>
      resolve(response.resume().statusCode),
    )
      .on("error", reject)
      .end(method === "POST" ? "{}" : undefined);
  });
}

test("an OpenAI-compatible model sees short results, and the page gets them whole", async () => {
  const say = asMina();
  const lookUp = await say('call findKollexes {"name":"upload-test"}');
  const upload = await say(`call uploadKollexToHub ${JSON.stringify(UPLOAD)}`);
  expect(lookUp.results[0].preview["kx-8841"]).toHaveLength(12);
  expect(upload.results[0]).toMatchObject({ form: { type: "object" }, fields: expect.any(Array) });

  const { path, key, body } = model.requests.at(-1)!;
  expect([path, key, body.model]).toEqual(["/v1/chat/completions", `Bearer ${KEY}`, "mock-1"]);
  const seen = body.messages.filter(({ role }: any) => role === "tool");
  expect(seen).toHaveLength(2);
  expect(Object.keys(JSON.parse(seen[0].content))).toEqual(["matches"]);
  const { form: _form, fields: _fields, ...rest } = upload.results[0];
  expect(JSON.parse(seen[1].content)).toEqual(rest);
  expect(body.tools.map((tool: any) => tool.function.name).join(" ")).toBe(
    "findKollexes findHubs uploadKollexToHub findCards setCardLimit orderCard findScreen searchActions runAction",
  );
  const ids = [lookUp, upload].map((run) => run.ofType("TOOL_CALL_START")[0].toolCallId);
  expect(new Set(ids).size).toBe(2);
});

test("a model that tries to decide gets an error, and nothing is written", async () => {
  const say = asMina();
  const [proposal] = (await say(`call uploadKollexToHub ${JSON.stringify(UPLOAD)}`)).results;
  const decision = approval(proposal);
  for (const call of [
    `decide ${JSON.stringify(decision)}`,
    `runAction ${JSON.stringify({ action: "decide", arguments: decision })}`,
    `uploadKollexToHub ${JSON.stringify({ ...UPLOAD, approvalId: proposal.approvalId, approved: true })}`,
    "findHubs {broken",
  ]) {
    expect((await say(`call ${call}`)).results).toEqual([{ error: expect.any(String) }]);
  }
  expect((await demo.overview()).uploads).toHaveLength(1);
});

test("a model's failure reaches the log as one plain line, and the page without its details", async () => {
  const [error] = (await asMina()("fail")).ofType("RUN_ERROR");
  expect(error.message).toBe("The model failed. See the agent host's log.");
  await expect.poll(demo.output).toContain("Incorrect API key");
  expect(demo.output()).not.toContain("\u001b[2J");
  expect(demo.output()).not.toContain(KEY);
});

test("a model that never stops calling is stopped, and the page is told", async () => {
  const run = await asMina()('loop findHubs {"name":""}');
  expect(run.results).toHaveLength(12);
  expect(run.ofType("RUN_ERROR")[0].message).toMatch(/12 steps/);
});

test("each part refuses other sites, other host names and form posts", async () => {
  for (const url of [
    `${demo.url}/decisions`,
    `${demo.part("agent-host").url}/decisions`,
    `${demo.part("tool-server").url}/cards/decisions`,
  ]) {
    expect([400, 404]).toContain(await statusOf(url, {}));
    expect(await statusOf(url, { origin: model.url })).toBe(403);
    expect(await statusOf(url, { origin: "null" })).toBe(403);
    expect(await statusOf(url, { host: "portal.invalid" })).toBe(403);
    expect(await statusOf(url, { "content-type": "text/plain" })).toBe(415);
    expect(await statusOf(url, { "content-length": 5_000_000 })).toBe(413);
  }
});

test("identity headers from a browser count for nothing", async () => {
  const overview = `${demo.url}/portal/overview`;
  expect(await statusOf(overview, { "x-demo-user": "" }, "GET")).toBe(401);
  const response = await fetch(overview, {
    headers: { ...identity("mina"), "x-demo-user": "omar" },
  });
  expect((await response.json()).hubs).toEqual([{ id: "hub-90", name: "Press Room" }]);
  expect(await statusOf(`${demo.url}/galleries/mcp`, {})).toBe(404);
  expect(await statusOf(`${demo.part("agent-host").url}/agent`, { "x-user-id": "" })).toBe(401);
});

test("the host carries on with one tool server down, and refuses with all down", async () => {
  const [galleries, cards] = await Promise.all([start("tool-server"), start("tool-server")]);
  const DEMO_TOOL_SERVERS = `galleries=${galleries.url}/galleries,cards=${cards.url}/cards`;
  const say = converse((await start("agent-host", { DEMO_TOOL_SERVERS })).url, identity("mina"));
  expect((await say("Show the cards")).text).toContain("Hana Sato");

  const twice = { DEMO_TOOL_SERVERS: `${DEMO_TOOL_SERVERS},again=${galleries.url}/cards` };
  const clash = await converse((await start("agent-host", twice)).url, identity("mina"))("Hello");
  expect(clash.ofType("CUSTOM")[0].value.message).toBe("The again server is unavailable.");

  await cards.kill();
  const partial = await say("Upload upload-test to the Global Gallery hub");
  expect(partial.results.at(-1).tool).toBe("uploadKollexToHub");
  expect(partial.ofType("CUSTOM")).toMatchObject([
    {
      name: "tools.unavailable",
      value: { tools: [{ name: "findCards" }, { name: "setCardLimit" }, { name: "orderCard" }] },
    },
  ]);

  await galleries.kill();
  const none = await say("Hello");
  expect(none.text).toBe("");
  expect(none.ofType("RUN_ERROR")[0].message).toMatch(/No tool server/);
});

test("fifty copies spread over two servers on one database write once", async () => {
  const folder = mkdtempSync(join(tmpdir(), "portal-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const settings = { DEMO_DB: join(folder, "shared.db") };
  const servers = [await start("tool-server", settings), await start("tool-server", settings)];
  const host = await start("agent-host", { DEMO_TOOL_SERVERS: `cards=${servers[0]!.url}/cards` });
  const [proposal] = (await converse(host.url, identity("mina"))("Order a card for Two")).results;
  const headers = { ...identity("mina"), "content-type": "application/json" };
  const send = async (at: number, path: string, decision?: object) => {
    const post = decision && { method: "POST", body: JSON.stringify(decision) };
    const response = await fetch(servers[at % 2]!.url + path, { headers, ...post });
    return { code: response.status, ...(await response.json()) };
  };
  async function codesOfCopies(path: string, decision: object) {
    const replies = await Promise.all(
      Array.from({ length: 50 }, (_, at) => send(at, path, decision)),
    );
    return replies.map(({ code }) => code).sort((one, other) => one - other);
  }
  const oneWins = [200, ...Array(49).fill(409)];
  expect(await codesOfCopies("/cards/decisions", approval(proposal))).toEqual(oneWins);
  const { drafts } = await send(1, "/portal/overview");
  expect(drafts).toHaveLength(1);
  const submission = approval(JSON.parse(drafts[0].proposal));
  expect(await codesOfCopies("/portal/drafts/decisions", submission)).toEqual(oneWins);
  expect((await send(0, "/portal/overview")).cards).toHaveLength(4);
});

test.runIf(existsSync("/proc/self/fd"))(
  "200 abandoned connections leave no socket open",
  async () => {
    const messages = [{ id: "1", role: "user", content: "stall" }];
    const body = JSON.stringify({ threadId: "t", runId: "r", messages, tools: [], context: [] });
    const { host, port } = new URL(demo.url);
    const head = `POST /agent HTTP/1.1\r\nHost: ${host}\r\nX-Demo-User: mina\r\nContent-Type: application/json\r\nContent-Length: ${body.length}\r\n\r\n`;
    async function open(sent: string, until?: string) {
      const socket = connect(Number(port), "127.0.0.1");
      await new Promise<void>((resolve) => {
        socket.write(sent, () => until ?? resolve());
        socket.on("data", (text) => until && text.includes(until) && resolve());
      });
      return socket;
    }
    const times = <Item>(count: number, make: () => Item) =>
      Promise.all(Array.from({ length: count }, make));
    const { pid } = demo.part("agent-host");
    const pids = [parentOf(pid), pid, demo.part("tool-server").pid];
    const counts = () => pids.map(connectionsOf);

    // Some leave in mid-request, some while the tools are listed, and half while the model streams.
    await times(50, async () => (await open(head + body.slice(0, 20))).destroy());
    await times(50, async () => (await open(head + body, "RUN_STARTED")).destroy());
    const streaming = [];
    for (let wave = 0; wave < 10; wave++)
      streaming.push(...(await times(10, () => open(head + body, "Thinking"))));
    expect(model.stalled()).toBeGreaterThanOrEqual(100);
    expect(counts()[1]).toBeGreaterThanOrEqual(200);
    // Node links abort signals by weak references, so a collection can cut the chain.
    for (const one of pids) {
      process.kill(one, "SIGUSR2");
      await expect.poll(demo.output).toContain(`collected ${one}`);
    }
    for (const socket of streaming) socket.destroy();

    await expect.poll(counts, { timeout: 30_000, interval: 250 }).toEqual([0, 0, 0]);
    expect(model.stalled()).toBe(0);
    expect((await asMina()("Hello")).text).toBe("Noted.");
  },
);

test("Ctrl-C ends every part", async () => {
  const urls = [demo.url, demo.part("agent-host").url, demo.part("tool-server").url];
  await demo.stop();
  for (const url of urls) await expect(statusOf(url, {})).rejects.toThrow(/ECONNREFUSED/);
});
