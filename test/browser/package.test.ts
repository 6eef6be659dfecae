import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, onTestFinished, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { launchChromium, listen, serveFiles, STRICT_CSP } from "../support/browser.js";
import { watchForProblems } from "../support/browser.js";

const scratch = mkdtempSync(join(tmpdir(), "approval-card-kit-"));
afterAll(() => rmSync(scratch, { recursive: true }));

function run(cwd: string, command: string, ...args: string[]) {
  const env = { ...process.env, NODE_ENV: undefined };
  try {
    return execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
  } catch (error: any) {
    throw new Error(`${command} ${args.join(" ")}\n${error.stdout}${error.stderr}`);
  }
}

const sources = {
  "npm pack": () => {
    run(".", "npm", "pack", "--pack-destination", scratch);
    return join(scratch, `${manifest.name}-${manifest.version}.tgz`);
  },
  // A repository of its own, so that the test covers what is not committed yet.
  "a git URL": () => {
    const copy = join(scratch, "repository");
    const isSource = (path: string) =>
      !/(^|[\\/])(node_modules|dist|\.git|\.cache|test)$/.test(path);
    cpSync(".", copy, { recursive: true, filter: isSource });
    const author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
    for (const args of [["init"], ["add", "."], [...author, "commit", "-m", "Copy"]])
      run(copy, "git", ...args);
    return `git+${pathToFileURL(copy).href}`;
  },
};

test.each([
  ["npm pack", "18.3"],
  ["a git URL", "19.3"],
] as const)(
  "installed from %s, with React %s, under a strict CSP",
  { timeout: 600_000 },
  async (source, react) => {
    const app = mkdtempSync(join(scratch, "app-"));
    cpSync("test/browser/pages/consumer", app, { recursive: true });
    writeFileSync(join(app, "package.json"), '{"type":"module"}');
    const peers = ["react", "react-dom", "@types/react", "@types/react-dom"].map(
      (name) => `${name}@${react}`,
    );
    run(
      app,
      "npm",
      "install",
      "--no-audit",
      "--no-fund",
      "--prefer-offline",
      sources[source](),
      ...peers,
    );
    const tool = (name: string) => resolve("node_modules/.bin", name);
    run(
      app,
      tool("tsc"),
      ..."--noEmit --strict --jsx react-jsx --module nodenext main.tsx".split(" "),
    );
    run(app, tool("vite"), "build");

    const server = await listen(serveFiles(join(app, "dist"), STRICT_CSP));
    const browser = await launchChromium();
    onTestFinished(() => browser.close().finally(server.close));
    const page = await browser.newPage();
    const problems = await watchForProblems(page);
    await page.goto(server.url);
    await page.getByLabel("Limit", { exact: true }).fill("800");
    expect(
      await page.getByRole("region").evaluate((card) => getComputedStyle(card).borderTopStyle),
    ).toBe("solid");
    await page.getByRole("button", { name: "Approve" }).click();
    const receipt = await page.getByRole("status").textContent();
    expect(receipt).toContain(`DoneReact ${react}`);
    expect(receipt).toContain('"arguments":{"cardId":9007199254740993,"limit":800}');
    expect(problems).toEqual([]);

    const entries = Object.entries(manifest.exports).flatMap(([name, target]) =>
      typeof target === "object" && target.default.endsWith(".js") && !name.includes("*")
        ? [[name, target.default] as const]
        : [],
    );
    const read = (file: string) =>
      readFileSync(join(app, "node_modules", manifest.name, file), "utf8");
    const clientEntries = entries.filter(([, file]) => read(file).startsWith('"use client"'));
    expect(clientEntries.map(([name]) => name)).toEqual([".", "./chat"]);
    // Every entry must load on a server, where there is no DOM.
    const imports = entries.map(([name]) => `await import("${manifest.name}${name.slice(1)}");`);
    run(app, "node", "--input-type=module", "--eval", imports.join(""));
  },
);
