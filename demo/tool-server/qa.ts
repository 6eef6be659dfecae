// The QA panel's faults. Leave this file out of a real server.
import type { JsonObject, Proposal } from "approval-card-kit/core";
import * as z from "zod";
import { FAULTS, type Fault } from "../faults.ts";
import { problem } from "../http.ts";
import type { Route } from "./routes.ts";

const setting = z.object({ fault: z.enum(Object.keys(FAULTS) as Fault[]) });

/** The form of a later release of the tool, which needs an argument that this call does not have. */
function drift(proposal: Proposal): Proposal {
  const { properties, required = [] } = proposal.form as {
    properties: JsonObject;
    required?: string[];
  };
  const drifted = {
    properties: { ...properties, costCentre: { type: "string" } },
    required: [...required, "costCentre"],
  };
  return { ...proposal, form: { ...proposal.form, ...drifted } };
}

/** Each person's fault affects their own requests, until they change it or the server restarts. */
export function withFaults(route: Route): Route {
  const faults = new Map<string, Fault>();
  return async (request, context) => {
    const { pathname } = new URL(request.url);
    const key = `${context.person.tenant}/${context.person.id}`;
    const isPost = request.method === "POST";
    if (pathname === "/portal/qa" && isPost) {
      const { data } = setting.safeParse(await request.json().catch(() => undefined));
      if (!data) return problem(400, `"fault" must be one of ${Object.keys(FAULTS).join(", ")}.`);
      faults.set(key, data.fault);
    }
    const fault = faults.get(key) ?? "none";
    if (pathname === "/portal/qa") return Response.json({ fault });

    const isDecision = isPost && pathname.endsWith("/decisions");
    if (fault === "offline" && pathname.startsWith("/cards/")) return problem(503, "Offline.");
    if (fault === "refuse" && isDecision) {
      const message = "The QA panel makes the server refuse.";
      return Response.json({ status: "refused", retryable: true, message }, { status: 503 });
    }
    const reply = await route(request, fault === "drift" ? { ...context, alter: drift } : context);
    if (fault === "crash" && isDecision) process.kill(process.pid, "SIGKILL");
    return fault === "drop" && isDecision ? new Response(null, { status: 504 }) : reply;
  };
}
