import { toNodeHandler } from "@modelcontextprotocol/node";
import { onTestFinished, vi } from "vitest";
import { listen } from "../../support/browser.ts";

const realFetch = globalThis.fetch;

/** Serves on loopback, and makes that the page's origin for `fetch`. */
export async function serve(handle: (request: Request) => Response | Promise<Response>) {
  const handler = toNodeHandler({ fetch: async (request) => handle(request) });
  const server = await listen((request, response) => void handler(request, response));
  onTestFinished(() => server.close());
  vi.stubGlobal("fetch", (url: string | URL, init?: RequestInit) =>
    realFetch(new URL(url, server.url), init),
  );
  return server;
}

export function eventStream(events: unknown[]) {
  const body = events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
  return new Response(body, { headers: { "Content-Type": "text/event-stream" } });
}
