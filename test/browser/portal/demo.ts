import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { HttpAgent } from "@ag-ui/client";
import { vi } from "vitest";

export type Demo = Awaited<ReturnType<typeof startDemo>>;

/** Runs the command in a process group of its own, as a terminal would. */
export async function startDemo(settings: object = {}, [program, ...args] = ["npm", "start"]) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(DEMO_|PORT$|NODE_ENV$)/.test(name),
  );
  const env = { ...Object.fromEntries(inherited), ...settings };
  const child = spawn(program!, args, { env, detached: true });
  const closed = once(child, "close");
  let output = "";
  child.stdout.on("data", (text) => (output += text));
  child.stderr.on("data", (text) => (output += text));
  const address = () => /^Portal: (http:\/\/127\.0\.0\.1:\d+)\/$/m.exec(output)?.[1];
  await vi.waitUntil(() => address() ?? child.exitCode !== null, { timeout: 120_000 });
  const url = address();
  if (!url) throw new Error(output);

  function part(name: "tool-server" | "agent-host") {
    const [, host, pid] = [...output.matchAll(RegExp(`^${name}: (.+), process (\\d+)`, "gm"))].at(
      -1,
    )!;
    return { url: `http://${host}`, pid: Number(pid) };
  }
  async function request(user: string, path: string, body?: unknown) {
    const headers = { "x-demo-user": user, "content-type": "application/json" };
    const post = body === undefined ? {} : { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(url + path, { headers, ...post });
    return { code: response.status, ...((await response.json()) as any) };
  }
  return {
    url,
    part,
    request,
    output: () => output,
    overview: (user = "mina") => request(user, "/portal/overview"),
    restarted: (pid: number) =>
      vi.waitUntil(() => part("tool-server").pid !== pid, { timeout: 60_000 }),
    /** Ctrl-C. The pipes close only when every process that shares them has ended. */
    async stop() {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid!, "SIGINT");
      await closed;
    },
  };
}

/** A conversation held by the reference AG-UI client, which also checks the order of events. */
export function converse(url: string, headers: Record<string, string>) {
  const agent = new HttpAgent({ url: `${url}/agent`, headers });
  return async (content: string) => {
    const events: any[] = [];
    agent.addMessage({ id: crypto.randomUUID(), role: "user", content });
    await agent.runAgent({}, { onEvent: ({ event }) => void events.push(event) });
    const ofType = (type: string) => events.filter((event) => event.type === type);
    return {
      ofType,
      text: ofType("TEXT_MESSAGE_CONTENT")
        .map(({ delta }) => delta)
        .join(""),
      results: ofType("TOOL_CALL_RESULT").map(({ content }) => JSON.parse(content)),
    };
  };
}

/** The TCP connections that a process holds, from Linux's /proc. A listener is not one. */
export function connectionsOf(pid: number) {
  const inodes = readdirSync(`/proc/${pid}/fd`).map((fd) => {
    try {
      return /^socket:\[(\d+)]$/.exec(readlinkSync(`/proc/${pid}/fd/${fd}`))?.[1];
    } catch {
      return undefined;
    }
  });
  const rows = readFileSync(`/proc/${pid}/net/tcp`, "utf8")
    .split("\n")
    .map((line) => line.trim().split(/\s+/));
  return rows.filter((row) => row[9] && row[3] !== "0A" && inodes.includes(row[9])).length;
}

export function parentOf(pid: number) {
  return Number(/^PPid:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))![1]);
}
