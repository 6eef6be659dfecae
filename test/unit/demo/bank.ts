import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { PEOPLE } from "../../../demo/people.ts";
import { ENDPOINTS, type Endpoint } from "../../../demo/tool-server/catalog.ts";
import { openDatabase } from "../../../demo/tool-server/database.ts";
import { createRoutes, withIdentity } from "../../../demo/tool-server/routes.ts";
import { seed } from "../../../demo/tool-server/seed.ts";

export const UPLOAD = { kollexId: "kx-8841", hubId: "hub-17", note: null };

export function identity(user: string) {
  return { "x-tenant-id": PEOPLE.find(({ id }) => id === user)!.tenant, "x-user-id": user };
}

export function approval(proposal: any, changes: object = {}) {
  const { approvalId, tool } = proposal;
  return { approvalId, tool, action: "approve", arguments: { ...proposal.arguments, ...changes } };
}

/** The tool server's handler with a fresh database, called without a socket. */
export function openBank(endpoints: Map<string, Endpoint> = ENDPOINTS) {
  const db = openDatabase(":memory:");
  seed(db);
  const tools = [...endpoints.values()].flatMap(({ tools, rare = [] }) => [...tools, ...rare]);
  const handler = withIdentity(createRoutes(endpoints), { db, tools, lifetimeMs: 60_000 });

  function as(user: string) {
    async function request(path: string, body?: unknown, more: object = {}) {
      const headers = { ...identity(user), ...more };
      const text = typeof body === "string" ? body : JSON.stringify(body);
      const init = body === undefined ? { headers } : { headers, method: "POST", body: text };
      const response = await handler(new Request(`http://127.0.0.1${path}`, init));
      return { code: response.status, ...((await response.json()) as any) };
    }
    async function connect(server: string) {
      const client = new Client({ name: "test", version: "1" });
      const transport = new StreamableHTTPClientTransport(
        new URL(`http://127.0.0.1/${server}/mcp`),
        {
          requestInit: { headers: identity(user) },
          fetch: async (url, init) => handler(new Request(url, init)),
        },
      );
      await client.connect(transport);
      return client;
    }
    return {
      request,
      overview: () => request("/portal/overview"),
      list: async (server: string) =>
        (await (await connect(server)).listTools()).tools.map(({ name }) => name),
      async call(server: string, name: string, input: any): Promise<any> {
        const result = await (await connect(server)).callTool({ name, arguments: input });
        const { text } = result.content[0] as { text: string };
        return result.isError ? { error: text } : JSON.parse(text);
      },
      decide: (decision: any, headers?: object) =>
        request(`/${decision.approvalId.split(".")[0]}/decisions`, decision, headers),
      check: ({ approvalId }: any) =>
        request(`/${approvalId.split(".")[0]}/decisions/${approvalId}`),
    };
  }
  return { db, handler, mina: as("mina"), chen: as("chen"), vera: as("vera"), omar: as("omar") };
}
