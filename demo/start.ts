import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { startPart } from "./part.ts";
import { startPortal } from "./portal/edge.ts";
import { readSettings, type Environment } from "./settings.ts";
import { ENDPOINTS } from "./tool-server/catalog.ts";

function fail(error: Error): never {
  console.error(error.message);
  process.exit(1);
}

/** A part that dies comes back on the same port. */
async function keepRunning(name: string, settings: Environment): Promise<string> {
  const { url, child } = await startPart(new URL(`${name}/main.ts`, import.meta.url), settings);
  console.log(`${name}: ${new URL(url).host}, process ${child.pid}`);
  child.once("exit", () => {
    // On Ctrl-C, this process is gone before the pause ends.
    setTimeout(2000)
      .then(() => keepRunning(name, { ...settings, PORT: new URL(url).port }))
      .catch(fail);
  });
  return url;
}

async function start(): Promise<void> {
  const { PORT, DEMO_DB, DEMO_MODEL, DEMO_TOOL_SERVERS } = readSettings(process.env);
  const scratch = mkdtempSync(join(tmpdir(), "approval-demo-"));
  process.once("exit", () => rmSync(scratch, { recursive: true, force: true }));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit());

  const tools = await keepRunning("tool-server", {
    DEMO_DB: DEMO_DB ?? join(scratch, "portal.db"),
    DEMO_MODEL_KEY: undefined,
  });
  const own = [...ENDPOINTS.keys()].map((name) => [name, `${tools}/${name}`]);
  const servers = [...own, ...DEMO_TOOL_SERVERS].map((pair) => pair.join("="));
  const agent = await keepRunning("agent-host", { DEMO_TOOL_SERVERS: servers.join(",") });
  console.log(`Portal: ${await startPortal({ tools, agent, port: PORT, model: DEMO_MODEL })}/`);
}

await start().catch(fail);
