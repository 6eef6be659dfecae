import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { launchChromium, watchForProblems } from "../../support/browser.js";
import { startHost, type Reply } from "./host.js";

interface PortalOptions {
  body?: string;
  /** Runs before the elements are defined. */
  script?: string;
  css?: string;
  bundle?: "index" | "card";
}

/** Builds the elements and starts Chromium for a test file. Gives a function that opens a page under a strict CSP. */
export function setUpPortal() {
  let browser: Browser;
  let scripts: string;
  // One page for all the tests: starting a renderer takes longer than most of them.
  let page: Page;
  let problems: string[];
  beforeAll(async () => {
    scripts = mkdtempSync(join(tmpdir(), "approval-elements-"));
    execFileSync("npx", ["tsx", "scripts/build-elements.ts", scripts], {
      env: { ...process.env, NODE_ENV: "production" },
    });
    browser = await launchChromium();
    page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"] });
    page.setDefaultTimeout(20_000);
    problems = await watchForProblems(page);
  });
  afterAll(async () => {
    await browser.close();
    rmSync(scripts, { recursive: true });
  });

  return async (replies: Reply[], options: PortalOptions = {}) => {
    const { body = '<approval-chat url="/agent" decision-url="/approvals"></approval-chat>' } =
      options;
    const { script = "", css = "", bundle = "index" } = options;
    const html = `<!doctype html><html lang="en"><title>Portal</title><link rel="stylesheet" href="/page.css">
      <main><h1>Portal</h1>${body}</main><script src="/page.js"></script><script type="module" src="/${bundle}.js"></script>`;
    const host = await startHost(
      scripts,
      { "/": html, "/empty": "", "/page.js": script, "/page.css": css },
      replies,
    );
    onTestFinished(() => host.close());
    await page.goto(`${host.url}/empty`);
    await page.mouse.move(0, 0);
    problems.length = 0;
    await page.goto(host.url);
    return { ...host, page, problems, ...partsOf(page) };
  };
}

function partsOf(page: Page) {
  const composer = page.getByRole("textbox", { name: "Message" });
  return {
    composer,
    log: page.getByRole("log"),
    button: (name: string) => page.getByRole("button", { name, exact: true }),
    states: () =>
      page
        .locator("[data-approval-card]")
        .evaluateAll((cards) => cards.map(({ dataset }) => dataset.state)),
    idle: () => page.locator('[data-approval-chat][data-status="idle"]').waitFor(),
    send: async (message: string) => {
      await composer.fill(message);
      await composer.press("Enter");
    },
  };
}
