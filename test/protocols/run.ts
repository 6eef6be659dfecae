// Installs the real SDKs, type-checks the recipes and runs the tests. Arguments go to Vitest.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const here = import.meta.dirname;

function run(command: string, ...args: string[]) {
  const { status, error } = spawnSync(command, args, { cwd: here, stdio: "inherit" });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

const lock = readFileSync(join(here, "package-lock.json"), "utf8");
const installed = join(here, "node_modules/.installed-lock");
if (!existsSync(installed) || readFileSync(installed, "utf8") !== lock) {
  run("npm", "ci", "--include=dev", "--no-audit", "--no-fund", "--loglevel=error");
  writeFileSync(installed, lock);
}
run("tsc", "--project", ".");
run("vitest", "run", ...process.argv.slice(2));
