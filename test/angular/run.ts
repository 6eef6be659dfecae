// Builds the recipe of docs/elements.md with Angular's own CLI, against the built package, and uses it in Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startHost } from "../browser/chat/host.js";
import { launchChromium, watchForProblems } from "../support/browser.js";
import { propose, run, say } from "../unit/chat/events.js";

const at = (path: string) => join(import.meta.dirname, path);
const read = (path: string) => readFileSync(at(path), "utf8");
const exec = (command: string, ...args: string[]) =>
  execFileSync(command, args, { cwd: at("."), stdio: "inherit" });

assert.ok(
  read("../../docs/elements.md").includes(read("src/assistant.ts")),
  "docs/elements.md must show src/assistant.ts as it is.",
);
assert.ok(existsSync(at("../../dist/element/index.js")), "Run `npm run build` first.");

const installed = "node_modules/.installed-lock";
if (!existsSync(at(installed)) || read(installed) !== read("package-lock.json")) {
  exec(
    "npm",
    "ci",
    "--include=dev",
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
    "--loglevel=error",
  );
  writeFileSync(at(installed), read("package-lock.json"));
}
const kit = at("node_modules/approval-card-kit");
rmSync(kit, { recursive: true, force: true });
for (const name of ["package.json", "dist"])
  cpSync(at(`../../${name}`), join(kit, name), { recursive: true });
exec(at("node_modules/.bin/ng"), "build");

const guide = {
  type: "CUSTOM",
  name: "portal.guide",
  value: { menuPath: ["Cards"], route: "/cards" },
};
const host = await startHost(at("dist/browser"), {}, [
  run(propose()),
  run(say("It is set."), guide),
]);
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  const problems = await watchForProblems(page);
  await page.goto(host.url);

  const chat = page.locator("approval-chat");
  await chat.getByRole("button", { name: "Raise my card limit" }).click();
  await chat.getByLabel("Limit", { exact: true }).fill("950");
  await chat.getByRole("button", { name: "Approve" }).click();
  await chat.locator('[data-state="completed"]').waitFor();
  await chat.getByRole("button", { name: "Go there" }).click();
  await page.getByText("Route: /cards").waitFor();

  const card = page.locator("approval-card");
  await card.getByLabel("Fee", { exact: true }).fill("7.50");
  await card.getByRole("button", { name: "Approve" }).click();
  await card.locator('[data-state="completed"]').waitFor();

  assert.equal(host.decisions.length, 2);
  assert.match(host.decisions[0]!, /"limit":950/);
  assert.match(host.decisions[1]!, /"arguments":\{"feeId":9007199254740993,"fee":7\.50?\}/);
  assert.deepEqual(problems, []);
  console.log("The Angular recipe works under default-src 'self'.");
} finally {
  await browser.close();
  host.close();
}
