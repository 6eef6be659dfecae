// @vitest-environment node
import { execFile, spawn } from "node:child_process";
import { cp, mkdir, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { launchChromium, watchForProblems } from "../support/browser.ts";
import { ANA } from "./support/script.ts";

/** Compilers write their errors to stdout, which a failure's message would leave out. */
const run = (command: string, args: string[], options: object) =>
  promisify(execFile)(command, args, options).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });

const here = import.meta.dirname;
const root = join(here, "../..");
const next = join(here, "node_modules/next/dist/bin/next");
const env = {
  ...process.env,
  NODE_ENV: "production",
  NEXT_TELEMETRY_DISABLED: "1",
  REPOSITORY_ROOT: root,
};

/** Builds a copy, since Next writes into its project, and against the package as it is published. */
async function buildApp() {
  const copy = join(here, ".cache/next");
  const kit = join(copy, "node_modules/approval-card-kit");
  await rm(copy, { recursive: true, force: true });
  await mkdir(kit, { recursive: true });
  for (const folder of ["next-app", "recipes", "support"]) {
    await cp(join(here, folder), join(copy, folder), { recursive: true });
  }
  await run("npm", ["pack", "--pack-destination", kit], { cwd: root, env });
  await run("tar", ["-xzf", ...(await readdir(kit)), "--strip-components=1"], { cwd: kit });
  const cwd = join(copy, "next-app");
  await run(process.execPath, [next, "build"], { cwd, env });
  return cwd;
}

test("the AI SDK recipe builds and runs in Next.js", { timeout: 600_000 }, async () => {
  const cwd = await buildApp();
  const server = spawn(process.execPath, [next, "start", "-H", "127.0.0.1", "-p", "0"], {
    cwd,
    env,
  });
  onTestFinished(() => void server.kill());
  let output = "";
  server.stdout.on("data", (chunk) => (output += chunk));
  await expect.poll(() => output, { timeout: 60_000 }).toContain("Ready");

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 720, height: 720 } });
  const problems = await watchForProblems(page);
  await page.route("**/favicon.ico", (route) => route.fulfill({ status: 204 }));
  await page.goto(/http:\/\/127\.0\.0\.1:\d+/.exec(output)![0], { waitUntil: "networkidle" });
  await page.getByRole("button", { name: "Email Ana" }).click();
  const cards = page.locator("[data-approval-card]");
  await cards.first().getByRole("textbox", { name: "Subject" }).fill("Edited");
  expect(await page.content()).not.toContain(ANA.accountId);
  await cards.first().getByRole("button", { name: "Approve" }).click();
  await cards.last().getByRole("button", { name: "Reject" }).click();

  const states = () => cards.evaluateAll((all) => all.map((card) => card.dataset.state));
  await expect.poll(states, { timeout: 30_000 }).toEqual(["completed", "rejected"]);
  await page.screenshot({ path: join(here, ".cache/next.png") });
  await expect
    .poll(() => output.match(/^ran .*/gm))
    .toEqual([`ran ${JSON.stringify({ ...ANA, subject: "Edited" })}`]);
  expect(problems).toEqual([]);
});
