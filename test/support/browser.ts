import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, extname, join } from "node:path";
import { chromium, type Page } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
};

export function launchChromium() {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM_PATH ?? onPath.find((path) => existsSync(path));
  if (!executablePath)
    throw new Error("Chromium is not on PATH. Install it, or set CHROMIUM_PATH.");
  const args = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
  ];
  return chromium.launch({ executablePath, args });
}

/** Starts a server on a free loopback port. */
export async function listen(handler: RequestListener) {
  const server = createServer(handler);
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => {
      server.closeAllConnections();
      server.close();
    },
  };
}

export const STRICT_CSP = { "Content-Security-Policy": "default-src 'self'" };

export function serveFiles(folder: string, headers: Record<string, string> = {}): RequestListener {
  return (request, response) => {
    const path = new URL(request.url ?? "/", "http://127.0.0.1").pathname.replace(
      /\/$/,
      "/index.html",
    );
    readFile(join(folder, path)).then(
      (body) =>
        response
          .writeHead(200, {
            "Content-Type": TYPES[extname(path)] ?? "application/octet-stream",
            ...headers,
          })
          .end(body),
      () => response.writeHead(path === "/favicon.ico" ? 204 : 404).end(),
    );
  };
}

/** Collects uncaught errors, console errors and CSP violations. Call it before `goto`. */
export async function watchForProblems(page: Page) {
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  await page.addInitScript(() => {
    document.addEventListener("securitypolicyviolation", (event) => {
      console.error(`CSP violation: ${event.violatedDirective} ${event.blockedURI}`);
    });
  });
  return problems;
}
