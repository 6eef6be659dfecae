import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import type { Tool } from "@modelcontextprotocol/client";
import { dynamicTool, jsonSchema, type JSONSchema7, type ToolSet } from "ai";
import { logError } from "../http.ts";
import { forModel } from "./model-view.ts";

export interface Toolbox {
  tools: ToolSet;
  /** The servers that are down, each with the tools that this user last saw on it. */
  down: { server: string; tools: Pick<Tool, "name" | "title">[] }[];
  isAllDown: boolean;
  close(): Promise<unknown>;
}

type Opener = (identity: Record<string, string>, signal: AbortSignal) => Promise<Toolbox>;

/** Each run connects as its own user, so no list or connection is shared between people. */
export function createToolboxOpener(servers: Map<string, string>): Opener {
  const lastSeen = new Map<string, Tool[]>();

  return async (identity, signal) => {
    const opened = await Promise.all(
      [...servers].map(async ([server, url]) => {
        const key = JSON.stringify([server, identity]);
        const client = new Client(
          { name: "demo-agent-host", version: "1.0.0" },
          { versionNegotiation: { mode: "auto" } },
        );
        try {
          const transport = new StreamableHTTPClientTransport(new URL(`${url}/mcp`), {
            requestInit: { headers: identity },
          });
          await client.connect(transport, { signal, timeout: 5000 });
          const { tools } = await client.listTools(undefined, { signal, timeout: 5000 });
          lastSeen.set(key, tools);
          return { server, client, tools, isUp: true };
        } catch (error) {
          if (!signal.aborted) logError(`The ${server} server cannot be used`, error);
          return { server, client, tools: lastSeen.get(key) ?? [], isUp: false };
        }
      }),
    );
    // One server must not take over another's tool by using its name.
    const taken = new Set<string>();
    for (const one of opened) {
      const clash = one.tools.find(({ name }) => taken.has(name));
      if (clash) {
        logError(`The ${one.server} server is left out, as this name is taken`, clash.name);
        Object.assign(one, { isUp: false, tools: [] });
      }
      for (const { name } of one.tools) taken.add(name);
    }
    const up = opened.filter(({ isUp }) => isUp);
    return {
      tools: Object.fromEntries(
        up.flatMap(({ client, tools }) => tools.map((tool) => [tool.name, wrap(client, tool)])),
      ),
      down: opened
        .filter(({ isUp }) => !isUp)
        .map(({ server, tools }) => ({
          server,
          tools: tools.map(({ name, title }) => ({ name, title })),
        })),
      isAllDown: up.length === 0,
      close: () => Promise.allSettled(opened.map(({ client }) => client.close())),
    };
  };
}

/** The page gets a result's text as the server wrote it. The model gets a shorter copy. */
function wrap(client: Client, { name, description, inputSchema }: Tool): ToolSet[string] {
  return dynamicTool({
    description,
    inputSchema: jsonSchema(inputSchema as JSONSchema7),
    async execute(input, { abortSignal: signal }) {
      const call = { name, arguments: input as Record<string, unknown> };
      const { content, isError } = await client.callTool(call, { signal });
      const text = content.map((block) => (block.type === "text" ? block.text : "")).join("");
      if (isError) throw new Error(text);
      return text;
    },
    toModelOutput: ({ output }) => ({ type: "text", value: forModel(output as string) }),
  });
}
