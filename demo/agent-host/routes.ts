import type { RunAgentInput } from "@ag-ui/core";
import { RunAgentInputSchema } from "@ag-ui/core/schemas";
import { EventEncoder } from "@ag-ui/encoder";
import type { LanguageModel } from "ai";
import * as z from "zod";
import { forward, problem, RECEIVED_HEADER, TENANT_HEADER, USER_HEADER } from "../http.ts";
import type { Handler } from "../http.ts";
import { runAgent } from "./run.ts";
import { createToolboxOpener } from "./toolbox.ts";

const addressed = z.object({ approvalId: z.string() });

/** It keeps no conversation: each run brings its own history, so none can leak into another. */
export function createAgentHost(model: LanguageModel, servers: Map<string, string>): Handler {
  const openToolbox = createToolboxOpener(servers);

  async function run(request: Request, identity: Record<string, string>): Promise<Response> {
    const { data, error } = RunAgentInputSchema.safeParse(await readJson(request));
    if (error) return problem(400, `This is not an AG-UI run. ${z.prettifyError(error)}`);
    const { signal } = request;
    const events = runAgent(
      data as RunAgentInput,
      model,
      () => openToolbox(identity, signal),
      signal,
    );
    const encoder = new EventEncoder();
    const body = new ReadableStream<string>({
      async pull(controller) {
        const { done, value } = await events.next();
        if (done) controller.close();
        else controller.enqueue(encoder.encodeSSE(value));
      },
      async cancel() {
        await events.return();
      },
    });
    const headers = { "content-type": encoder.getContentType() };
    return new Response(body.pipeThrough(new TextEncoderStream()), { headers });
  }

  /** A decision or a check goes on unchanged, to the server that its id starts with. */
  async function relay(request: Request, identity: Record<string, string>): Promise<Response> {
    const { pathname } = new URL(request.url);
    const id =
      pathname.split("/")[2] ?? addressed.safeParse(await readJson(request)).data?.approvalId;
    const server = servers.get(id?.split(".")[0] ?? "");
    if (!server) return problem(404, "No tool server issued this approvalId.");
    const receivedAt = request.headers.get(RECEIVED_HEADER) ?? String(Date.now());
    return forward(request, server + pathname, { ...identity, [RECEIVED_HEADER]: receivedAt });
  }

  return (request) => {
    const tenant = request.headers.get(TENANT_HEADER);
    const user = request.headers.get(USER_HEADER);
    if (!tenant || !user) return problem(401, `${TENANT_HEADER} and ${USER_HEADER} are required.`);
    const identity = { [TENANT_HEADER]: tenant, [USER_HEADER]: user };
    const route = `${request.method} ${new URL(request.url).pathname}`;
    if (route === "POST /agent") return run(request, identity);
    if (/^(POST \/decisions|GET \/decisions\/[^/]+)$/.test(route)) return relay(request, identity);
    return problem(404, "There is nothing at this address.");
  };
}

function readJson(request: Request): Promise<unknown> {
  return request
    .clone()
    .json()
    .catch(() => undefined);
}
