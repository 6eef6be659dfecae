import { McpServer, type CallToolResult, type Tool as Listed } from "@modelcontextprotocol/server";
import { writeJson } from "approval-card-kit/core";
import * as z from "zod";
import { logError } from "../http.ts";
import { audit } from "./audit.ts";
import type { Endpoint } from "./catalog.ts";
import { propose, type Context } from "./propose.ts";
import { recordsOf } from "./records.ts";
import { Refusal } from "./refusal.ts";
import { createSearch } from "./search.ts";
import { assertAllowed, objection, type Tool } from "./tool.ts";

const SEARCH = {
  name: "searchActions",
  title: "Search other actions",
  description: "Finds a rarely used action that has no tool of its own. Run it with runAction.",
  input: z.strictObject({ query: z.string().max(500) }),
};

/** It has no tier of its own: each action keeps its tier, its role and its card. */
const RUN = {
  name: "runAction",
  title: "Run an action",
  description: "Runs an action that searchActions found. A write is only proposed.",
  input: z.strictObject({ action: z.string(), arguments: z.record(z.string(), z.unknown()) }),
};

function listed({ name, title, description, input }: Omit<Tool, "tier" | "role">): Listed {
  return { name, title, description, inputSchema: z.toJSONSchema(input) as Listed["inputSchema"] };
}

function parse<Input extends z.ZodObject>(schema: Input, input: unknown): z.infer<Input> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  throw new Refusal(`The arguments are not valid. ${z.prettifyError(result.error)}`);
}

/** One person's view of one endpoint. All that a model can reach is here, and none of it decides. */
export function createMcpServer(context: Context, server: string, endpoint: Endpoint): McpServer {
  const { db, person } = context;
  const { tools, rare = [] } = endpoint;
  const who = { tenant: person.tenant, user: person.id };
  const allowed = (all: Tool[]): Tool[] => all.filter((tool) => !objection(person, tool));
  const gateways = allowed(rare).length > 0 ? [SEARCH, RUN] : [];

  function run(among: Tool[], name: string, given: unknown, calledAs: string): object {
    const tool = among.find((one) => one.name === name);
    if (!tool) throw new Refusal("There is no such tool or action.");
    assertAllowed(person, tool);
    const input = parse(tool.input, given);
    const entry = { ...who, tool: name, detail: { arguments: input } };
    if (tool.tier === "write") {
      return db.transaction(() => {
        const proposal = propose(context, { tool, input, calledAs, server, stage: "chat" });
        audit(db, { ...entry, event: "proposed", approvalId: proposal.approvalId });
        return proposal;
      });
    }
    if (tool.tier === "record") audit(db, { ...entry, event: "read" });
    return tool.read(input, recordsOf(db, person.tenant));
  }

  function call(name: string, given: unknown): object {
    if (name === SEARCH.name) {
      const search = createSearch(allowed(rare), (tool) => `${tool.title} ${tool.description}`);
      const found = search(parse(SEARCH.input, given).query);
      return { actions: found.map((tool) => ({ ...listed(tool), tier: tool.tier })) };
    }
    if (name !== RUN.name) return run(tools, name, given, name);
    const { action, arguments: inner } = parse(RUN.input, given);
    return run(rare, action, inner, name);
  }

  // Handlers in place of registerTool, so that a call to an unlisted tool is refused and audited.
  const mcp = new McpServer({ name: server, version: "1.0.0" });
  mcp.server.registerCapabilities({ tools: {} });
  mcp.server.setRequestHandler("tools/list", () => ({
    tools: [...allowed(tools), ...gateways].map(listed),
  }));
  mcp.server.setRequestHandler("tools/call", ({ params }): CallToolResult => {
    try {
      const result = call(params.name, params.arguments ?? {});
      return { content: [{ type: "text", text: writeJson(result) }] };
    } catch (error) {
      if (!(error instanceof Refusal)) logError("A tool failed", error);
      const message = error instanceof Refusal ? error.message : "The tool failed.";
      audit(db, { ...who, event: "refused", tool: params.name.slice(0, 64), detail: { message } });
      return { isError: true, content: [{ type: "text", text: message }] };
    }
  });
  return mcp;
}
