import { RunAgentInputSchema } from "@ag-ui/core/schemas";
import { EventEncoder } from "@ag-ui/encoder";
import type { IncomingHttpHeaders, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { listen, serveFiles, STRICT_CSP } from "../../support/browser.js";

const encoder = new EventEncoder();

export const encode = (events: object[]) =>
  events.map((event) => encoder.encodeSSE(event as never)).join("");

export function openStream(response: ServerResponse) {
  response.writeHead(200, { "Content-Type": encoder.getContentType() }).flushHeaders();
  return response;
}

/** A run's events, or a function that writes the reply itself. */
export type Reply = object[] | ((response: ServerResponse, input: any) => unknown);

/** An AG-UI host that checks each request against the protocol's own schema. */
export async function startHost(scripts: string, files: Record<string, string>, replies: Reply[]) {
  const inputs: any[] = [];
  const headers: IncomingHttpHeaders[] = [];
  const decisions: string[] = [];
  const paths: string[] = [];
  const server = await listen(async (request, response) => {
    const path = request.url ?? "/";
    paths.push(path);
    const file = files[path];
    if (file !== undefined) {
      const type = path.endsWith(".js")
        ? "text/javascript"
        : path.endsWith(".css")
          ? "text/css"
          : "text/html";
      response
        .writeHead(200, { "Content-Type": `${type}; charset=utf-8`, ...STRICT_CSP })
        .end(file);
    } else if (path === "/approvals") {
      decisions.push(await text(request));
      headers.push(request.headers);
      response.end('{"status":"completed"}');
    } else if (path === "/agent") {
      const input = JSON.parse(await text(request));
      const { error } = RunAgentInputSchema.safeParse(input);
      if (error)
        return void response
          .writeHead(400, { "Content-Type": "application/json" })
          .end(JSON.stringify({ message: error.message }));
      headers.push(request.headers);
      const reply = replies[inputs.push(input) - 1] ?? [];
      if (typeof reply === "function") await reply(response, input);
      else openStream(response).end(encode(reply));
    } else serveFiles(scripts, STRICT_CSP)(request, response);
  });
  return { ...server, inputs, headers, decisions, paths };
}

/** A reply that the test writes to, piece by piece. */
export function liveReply() {
  let begin!: (response: ServerResponse) => void;
  const stream = new Promise<ServerResponse>((resolve) => (begin = resolve));
  return {
    stream,
    reply: (response: ServerResponse) => begin(openStream(response)),
    write: async (...events: object[]) => void (await stream).write(encode(events)),
    end: async (...events: object[]) => void (await stream).end(encode(events)),
  };
}
