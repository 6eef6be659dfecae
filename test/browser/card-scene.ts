import type { IncomingMessage, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import type { Browser, BrowserContextOptions } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium, listen, serveFiles, STRICT_CSP } from "../support/browser.js";
import { buildPage } from "../support/page.js";

interface Scene extends BrowserContextOptions {
  proposals: object[];
  layout?: "one at a time";
  /** Answers the card's requests. By default, all is `completed`. */
  answer?: (request: IncomingMessage, response: ServerResponse) => void;
}

export function call(title: string, values: object, properties: object, more = {}) {
  const ids = { proposalType: "approval.required", approvalId: title, tool: "update", title };
  return { ...ids, arguments: values, form: { properties }, ...more };
}

/** Gives a function that opens cards in Chromium, wired by `overHttp` to a real server. */
export function startScenes() {
  let browser: Browser;
  let folder: string;
  beforeAll(async () => {
    [browser, folder] = await Promise.all([launchChromium(), buildPage("test/browser/pages/card")]);
  });
  afterAll(() => browser.close());

  return async ({ proposals, layout, answer, ...options }: Scene) => {
    const posts: any[] = [];
    const server = await listen(async (request, response) => {
      if (request.url === "/scene") {
        response.setHeader("Set-Cookie", ["session=s1; HttpOnly", "csrf=t0"]);
        return void response.end(JSON.stringify({ proposals, layout }));
      }
      if (!/^\/(approvals|login)/.test(request.url!))
        return serveFiles(folder, STRICT_CSP)(request, response);
      if (request.method === "POST") posts.push(JSON.parse(await text(request)));
      if (answer) answer(request, response);
      else response.end('{"status":"completed"}');
    });
    const page = await browser.newPage(options);
    onTestFinished(() => page.close().finally(server.close));
    await page.goto(server.url);
    await page.getByRole("region").first().waitFor();
    const card = (name: string) => page.getByRole("region", { name });
    return {
      page,
      posts,
      card,
      press: (name: string, button: string) =>
        card(name).getByRole("button", { name: button }).click(),
      expectState: (name: string, state: string) =>
        expect.poll(() => card(name).getAttribute("data-state")).toBe(state),
    };
  };
}
