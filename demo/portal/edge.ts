import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { build, type Rolldown } from "vite";
import { forward, problem, RECEIVED_HEADER, serve, TENANT_HEADER, USER_HEADER } from "../http.ts";
import { PEOPLE } from "../people.ts";

interface PortalOptions {
  /** The addresses of the tool server and the agent host. */
  tools: string;
  agent: string;
  port?: number;
  /** The name of the real model, if there is one. */
  model?: string;
}

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

const SAFETY_HEADERS = {
  // A page with an Approve button must not be framed.
  "content-security-policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
  "x-content-type-options": "nosniff",
  "cache-control": "no-store",
};

/** Builds the page in memory, so that only its own files can be served. */
async function buildPage(model = ""): Promise<Map<string, string | Uint8Array>> {
  const { output } = (await build({
    configFile: false,
    root: fileURLToPath(new URL("page", import.meta.url)),
    logLevel: "error",
    define: { MODEL_NAME: JSON.stringify(model) },
    build: { write: false, assetsInlineLimit: 0 },
  })) as Rolldown.RolldownOutput;
  return new Map(
    output.map((file) => [`/${file.fileName}`, file.type === "chunk" ? file.code : file.source]),
  );
}

/** Stands in for sign-in, and believes the page. A real edge takes the user from a session. */
function identify(request: Request): Record<string, string> | undefined {
  const person = PEOPLE.find(({ id }) => id === request.headers.get("x-demo-user"));
  return person && { [TENANT_HEADER]: person.tenant, [USER_HEADER]: person.id };
}

/** The one address that the browser talks to. No header of the browser's gets past it. */
export async function startPortal({ tools, agent, port, model }: PortalOptions): Promise<string> {
  const files = await buildPage(model);

  function route(request: Request): Response | Promise<Response> {
    const { pathname } = new URL(request.url);
    const name = pathname === "/" ? "/index.html" : pathname;
    const file = files.get(name) as BodyInit | undefined;
    if (file)
      return new Response(file, { headers: { "content-type": TYPES[extname(name)] ?? "" } });

    const isForAgent = /^\/(agent$|decisions(\/|$))/.test(pathname);
    if (!isForAgent && !pathname.startsWith("/portal/")) return problem(404, "No such page.");
    const identity = identify(request);
    if (!identity) return problem(401, "Choose a user first.");
    const headers = { ...identity, [RECEIVED_HEADER]: String(Date.now()) };
    return forward(request, (isForAgent ? agent : tools) + pathname, headers);
  }

  return serve(async (request) => {
    const response = await route(request);
    for (const [name, value] of Object.entries(SAFETY_HEADERS)) response.headers.set(name, value);
    return response;
  }, port);
}
