import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { isJsonContentType } from "@modelcontextprotocol/server";

export type Handler = (request: Request) => Response | Promise<Response>;

/** Set by the edge on every request, and by nothing else. */
export const TENANT_HEADER = "x-tenant-id";
export const USER_HEADER = "x-user-id";
export const RECEIVED_HEADER = "x-received-at";

/** Serves on loopback, to this origin's own pages and to other servers. Gives the address. */
export async function serve(handler: Handler, port = 0): Promise<string> {
  const server = createServer((incoming, outgoing) => {
    async function fetch(request: Request): Promise<Response> {
      // Once a Request is garbage collected its signal never fires, and upstream sockets stay open.
      outgoing.once("close", () => request);
      return refuseForeign(request) ?? handler(request);
    }
    void toNodeHandler({ fetch }, { onerror })(incoming, outgoing);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

function onerror(error: Error): void {
  // "aborted" is a caller that left before its request was complete.
  if (error.message !== "aborted") logError("A request failed", error);
}

function refuseForeign({ url, method, headers }: Request): Response | undefined {
  const { hostname, origin } = new URL(url);
  // Another site can point its own name at loopback, and would then count as the same origin.
  if (hostname !== "127.0.0.1" && hostname !== "localhost") return problem(403, "Unknown host.");
  if ((headers.get("origin") ?? origin) !== origin) {
    return problem(403, "Requests from other sites are refused.");
  }
  // An HTML form cannot send this type.
  if (method === "POST" && !isJsonContentType(headers.get("content-type"))) {
    return problem(415, "The body must be application/json.");
  }
  return undefined;
}

/** It has no `status` key, so a card never takes it for the server's word on a decision. */
export function problem(status: number, message: string): Response {
  return Response.json({ message }, { status });
}

/** Passes a request on with the given headers and none of its own. It is never retried. */
export async function forward(
  request: Request,
  url: string,
  headers: Record<string, string>,
): Promise<Response> {
  const { method, signal } = request;
  const body = request.body && (await request.text());
  try {
    const sent = { ...headers, "content-type": "application/json" };
    // Not `redirect: "error"`: with it, Node 20 loses the signal after a garbage collection.
    const reply = await fetch(url, { method, headers: sent, body, signal, redirect: "manual" });
    const type = reply.headers.get("content-type") ?? "text/plain";
    return new Response(reply.body, { status: reply.status, headers: { "content-type": type } });
  } catch {
    return problem(502, "The server did not answer.");
  }
}

/** Quoted, so that text from a model or a server cannot forge a line or drive the terminal. */
export function logError(context: string, error: unknown): void {
  const message = error instanceof Error ? error.message : String(error);
  const key = process.env.DEMO_MODEL_KEY;
  const text = key ? message.replaceAll(key, "[key]") : message;
  console.error(`${context}: ${JSON.stringify(text).replace(/\p{C}/gu, "?")}`);
}
