import { createMcpHandler } from "@modelcontextprotocol/server";
import { writeJson } from "approval-card-kit/core";
import { problem, RECEIVED_HEADER, TENANT_HEADER, USER_HEADER, type Handler } from "../http.ts";
import { PEOPLE } from "../people.ts";
import type { Endpoint } from "./catalog.ts";
import { check, decide, type Reply } from "./decide.ts";
import { expireOverdue } from "./ledger.ts";
import { createMcpServer } from "./mcp.ts";
import { overview } from "./overview.ts";
import type { Context } from "./propose.ts";

export type Route = (request: Request, context: Context) => Promise<Response>;

/** Nothing is served without a tenant and a user, and they come from nowhere but the headers. */
export function withIdentity(route: Route, shared: Omit<Context, "person">): Handler {
  return (request) => {
    const tenant = request.headers.get(TENANT_HEADER);
    const user = request.headers.get(USER_HEADER);
    const person = PEOPLE.find((one) => one.tenant === tenant && one.id === user);
    return person
      ? route(request, { ...shared, person })
      : problem(401, `${TENANT_HEADER} and ${USER_HEADER} must name a known user.`);
  };
}

const send = ({ code, outcome }: Reply): Response =>
  new Response(writeJson(outcome), {
    status: code,
    headers: { "content-type": "application/json" },
  });

/**
 * `/{endpoint}/mcp` and `/{endpoint}/decisions` are for the agent host. `/portal/…` is for the
 * portal's own screens, and is the only way to decide a draft or a checker's request.
 */
export function createRoutes(endpoints: Map<string, Endpoint>): Route {
  return async (request, context) => {
    const { method, headers } = request;
    const { pathname } = new URL(request.url);
    const [, name = "", screen, resource, id] =
      /^\/(\w+)(?:\/(drafts|inbox))?\/(\w+)(?:\/([^/]+))?$/.exec(pathname) ?? [];
    const endpoint = screen ? undefined : endpoints.get(name);
    if (endpoint && resource === "mcp") {
      return createMcpHandler(() => createMcpServer(context, name, endpoint)).fetch(request);
    }

    expireOverdue(context.db);
    if (pathname === "/portal/overview") return Response.json(overview(context));
    const portalStage = name === "portal" ? (screen as "drafts" | "inbox" | undefined) : undefined;
    const stage = endpoint ? "chat" : portalStage;
    if (stage && resource === "decisions") {
      if (method === "GET" && id) return send(check(context, stage, id));
      if (method === "POST" && !id) {
        const receivedAt = Number(headers.get(RECEIVED_HEADER)) || Date.now();
        return send(decide(context, stage, await request.text(), receivedAt));
      }
    }
    return problem(404, "There is nothing at this address.");
  };
}
