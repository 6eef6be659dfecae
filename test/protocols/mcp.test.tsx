import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StreamableHTTPClientTransport as OldClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { McpServer as OldServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { createMcpHandler, inputRequired, McpServer } from "@modelcontextprotocol/server";
import { waitFor, within } from "@testing-library/react";
import { createProposal, verifyDecision, writeJson } from "approval-card-kit/core";
import { PROPOSAL_META_KEY } from "approval-card-kit/mcp";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { ANA, BO } from "./support/script.ts";
import { serve } from "./support/server.ts";
import { cards, control, fill, press, reach, show } from "./support/stack.tsx";

const INFO = { name: "mail", title: "Mail server", version: "1.0.0" };
const DONE = { content: [{ type: "text" as const, text: "Sent." }] };

const confirm = (to: string) => ({
  message: "Send this email?",
  requestedSchema: {
    type: "object",
    properties: {
      to: { type: "string", title: "Recipient", format: "email", default: to },
      copies: { type: "integer", minimum: 1, maximum: 5, default: 1 },
    },
    required: ["to"],
  },
});

/** A tool that asks all its questions at once, and acts on each one that is accepted. */
function newServer(questions: any[], act: (answers: any[]) => Promise<any>) {
  const handler = createMcpHandler(() => {
    const server = new McpServer(INFO);
    server.registerTool("send", { inputSchema: z.object({}) }, (_, { mcpReq }) => {
      const answers = mcpReq.inputResponses;
      if (answers) return act(questions.map((_, at) => answers[`q${at}`]));
      const requests = questions.map((params, at) => [
        `q${at}`,
        { method: "elicitation/create", params },
      ]);
      return inputRequired({ inputRequests: Object.fromEntries(requests) });
    });
    return server;
  });
  return serve((request) => handler.fetch(request));
}

async function oldServer(questions: any[], act: (answers: any[]) => Promise<any>) {
  const server = new OldServer(INFO);
  server.registerTool("send", {}, async ({ requestId: relatedRequestId }) => {
    const ask = (params: any) =>
      server.server.elicitInput(
        { ...params, ...(params.url && { elicitationId: "e" }) },
        { relatedRequestId },
      );
    return act(await Promise.all(questions.map(ask)));
  });
  const transport = new WebStandardStreamableHTTPServerTransport({ sessionIdGenerator: () => "s" });
  await server.connect(transport);
  onTestFinished(() => server.close());
  return serve((request) => transport.handleRequest(request));
}

describe.each([
  ["SDK 2 on revision 2026", 2, newServer],
  ["SDK 2 on revision 2025", 2, oldServer],
  ["SDK 1 on revision 2025", 1, oldServer],
])("MCP, %s", (_, version, startServer) => {
  async function start(
    questions: object[],
    finish = async (): Promise<object> => DONE,
    timeout?: number,
  ) {
    const ran: unknown[] = [];
    const heard: string[] = [];
    const { url } = await startServer(questions, (answers) => {
      for (const { action, content } of answers) {
        heard.push(action);
        if (action === "accept") ran.push(content);
      }
      return finish();
    });
    if (timeout) {
      const mcp: any = await vi.importActual("approval-card-kit/mcp");
      const createElicitation = (client: object) => mcp.createElicitation(client, { timeout });
      vi.doMock("approval-card-kit/mcp", () => ({ createElicitation }));
    }
    const recipe = await (version === 1
      ? import("./recipes/mcp-1.tsx")
      : import("./recipes/mcp.tsx"));
    vi.doUnmock("approval-card-kit/mcp");
    const Transport = version === 1 ? OldClientTransport : StreamableHTTPClientTransport;
    await recipe.client.connect(new Transport(new URL(url)) as any);
    onTestFinished(() => recipe.client.close());
    show(<recipe.Approvals />);
    const call = recipe.callTool("send", {}).catch((error) => error);
    return { ran, heard, call, client: recipe.client };
  }

  test("defaults are sent as shown, and the server is named", async () => {
    const { ran, call } = await start([confirm(ANA.to)]);
    await reach("pending");
    expect(cards()[0].textContent).toContain("Requested by Mail server");
    expect(control("Recipient").value).toBe(ANA.to);
    press("Submit");
    await call;
    await reach("approved");
    expect(ran).toEqual([{ to: ANA.to, copies: 1 }]);
  });

  test("a bad answer stays on the card, and a good one is what runs", async () => {
    const { ran, call } = await start([confirm(ANA.to)]);
    await reach("pending");
    fill("Recipient", BO.to);
    fill("Copies", "9");
    press("Submit");
    expect(control("Copies")).toBeInvalid();
    fill("Copies", "2");
    press("Submit");
    await call;
    await reach("approved");
    expect(ran).toEqual([{ to: BO.to, copies: 2 }]);
  });

  test("several questions are accepted, declined and dismissed", async () => {
    const { ran, heard, call } = await start([ANA, BO, ANA].map(({ to }) => confirm(to)));
    await reach("pending", "pending", "pending");
    expect(cards()[0].querySelector('[data-action="add-reason"]')).toBeNull();
    press("Dismiss", 2);
    press("Submit", 1);
    press("Decline", 0);
    await call;
    await reach("rejected", "approved", "dismissed");
    expect(heard).toEqual(["decline", "accept", "cancel"]);
    expect(ran).toEqual([{ to: BO.to, copies: 1 }]);
  });

  test("a proposal in _meta hides its id, and offers only edits that the reply carries", async () => {
    const proposal = createProposal({
      approvalId: "ap-1",
      tool: "sendEmail",
      arguments: ANA,
      hidden: ["accountId"],
      editable: ["to", "subject"],
    });
    const { ran } = await start([
      { ...confirm(ANA.to), _meta: { [PROPOSAL_META_KEY]: writeJson(proposal) } },
    ]);
    await reach("pending");
    expect(document.body.innerHTML).not.toContain(ANA.accountId);
    expect(within(cards()[0]).getAllByRole("textbox")).toEqual([control("To")]);
    fill("To", BO.to);
    press("Approve");
    await reach("completed");
    expect(ran).toEqual([{ to: BO.to }]);
  });

  test("a value of a proposal in _meta cannot be emptied, as the reply could not say so", async () => {
    const subject = { anyOf: [{ type: "string", minLength: 1 }, { type: "null" }] };
    const schema = { properties: { to: { type: "string", format: "email" }, subject } };
    const proposal = createProposal({ approvalId: "ap-2", tool: "mail", arguments: ANA, schema });
    const properties = { to: { type: "string" }, subject: { type: "string" } };
    const requestedSchema = { type: "object", properties };
    const { ran } = await start([
      { message: "Send?", requestedSchema, _meta: { [PROPOSAL_META_KEY]: writeJson(proposal) } },
    ]);
    await reach("pending");
    expect(within(cards()[0]).queryAllByRole("button", { name: /^Remove/ })).toEqual([]);
    fill("To", "");
    fill("Subject", "");
    press("Approve");
    expect(control("To")).toBeInvalid();
    expect(control("Subject")).toBeInvalid();
    fill("To", BO.to);
    fill("Subject", "Hi");
    press("Approve");
    await reach("completed");
    expect(ran).toEqual([{ to: BO.to, subject: "Hi" }]);
  });

  test("a no that is submitted as an answer is not done", async () => {
    const properties = { confirm: { type: "boolean", default: false } };
    const question = { message: "Delete it?", requestedSchema: { type: "object", properties } };
    const { call } = await start([question], async () => ({
      content: [{ type: "text", text: "Nothing was deleted." }],
    }));
    await reach("pending");
    press("Submit");
    await call;
    await reach("approved");
  });

  test("a link is shown whole, and opens only on consent", async () => {
    const open = vi.spyOn(window, "open").mockReturnValue(null);
    const url = "https://xn--bnk-qla.example/connect?state=1";
    const { heard, call } = await start([{ mode: "url", message: "Connect your account", url }]);
    await reach("pending");
    expect(cards()[0].textContent).toContain(url);
    expect(cards()[0].textContent).toContain("may imitate");
    expect(cards()[0].querySelector("[href], [src]")).toBeNull();
    expect(open).not.toHaveBeenCalled();
    press("Open link");
    await call;
    await reach("approved");
    expect(open.mock.calls).toEqual([[url, "_blank", "noopener,noreferrer"]]);
    expect(heard).toEqual(["accept"]);
  });

  test("a link that is not http is cancelled", async () => {
    vi.spyOn(console, "warn").mockImplementation(() => {});
    const { heard, call } = await start([
      { mode: "url", message: "Go", url: "javascript:void(0)" },
    ]);
    await call;
    await reach("withdrawn");
    expect(heard).toEqual(["cancel"]);
  });

  test("a tool error leaves the outcome unknown", async () => {
    await start([confirm(ANA.to)], () => Promise.reject(new Error("The mail server went away.")));
    await reach("pending");
    press("Submit");
    await reach("unknown");
  });

  test("a call that times out after the answer leaves the outcome unknown", async () => {
    const { ran } = await start([confirm(ANA.to)], () => new Promise(() => {}), 2500);
    await reach("pending");
    press("Submit");
    await reach("unknown");
    expect(ran).toHaveLength(1);
  });

  // On revision 2026 no request is open while the person thinks, so nothing can time out.
  test.runIf(startServer === oldServer)("a call that times out withdraws its card", async () => {
    const { ran, call } = await start([confirm(ANA.to)], undefined, 1000);
    expect(await call).toBeInstanceOf(Error);
    await reach("withdrawn");
    expect(ran).toEqual([]);
  });

  test("closing the connection withdraws the card", async () => {
    const { client } = await start([confirm(ANA.to)]);
    await reach("pending");
    await client.close();
    await reach("withdrawn");
  });
});

test("a proposal in a tool's result is decided with its 64-bit id exact", async () => {
  const proposal = writeJson(
    createProposal({
      approvalId: "ap-1",
      tool: "pay",
      arguments: '{"id":9007199254740993,"note":"a"}',
    }),
  );
  const ran: string[] = [];
  const text = (content: string) => ({ content: [{ type: "text" as const, text: content }] });
  const handler = createMcpHandler(() => {
    const server = new McpServer(INFO);
    server.registerTool("pay", {}, () => ({
      ...text(proposal),
      structuredContent: JSON.parse(proposal),
    }));
    server.registerTool(
      "decide",
      { inputSchema: z.object({ decision: z.string() }) },
      ({ decision }) => {
        const verdict = verifyDecision(proposal, decision);
        if (verdict.ok) ran.push(writeJson(verdict.arguments));
        return text(JSON.stringify({ status: verdict.ok ? "drafted" : "refused" }));
      },
    );
    return server;
  });
  const { url } = await serve((request) => handler.fetch(request));
  const { client } = await import("./recipes/mcp.tsx");
  const { ToolResult } = await import("./recipes/mcp-result.tsx");
  await client.connect(new StreamableHTTPClientTransport(new URL(url)));
  onTestFinished(() => client.close());
  show(<ToolResult client={client} result={await client.callTool({ name: "pay" })} />);
  fill("Note", "b");
  press("Approve");
  await reach("drafted");
  await waitFor(() => expect(ran).toEqual(['{"id":9007199254740993,"note":"b"}']));
});
