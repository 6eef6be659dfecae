import { fork, type ChildProcess } from "node:child_process";
import type { Environment } from "./settings.ts";

export interface Part {
  url: string;
  child: ChildProcess;
}

/** Starts a part in a process of its own, and waits until it listens. */
export function startPart(script: URL, settings: Environment): Promise<Part> {
  const child = fork(script, {
    execArgv: ["--import", "tsx"],
    env: { ...process.env, PORT: "0", ...settings },
  });
  return new Promise((resolve, reject) => {
    child.once("message", (url: string) => resolve({ url, child }));
    child.once("error", reject);
    child.once("exit", () => reject(new Error(`${script.pathname} ended before it was ready.`)));
  });
}

/** Tells the launcher where this part listens. However the launcher ends, the part ends too. */
export function joinLauncher(url: string): void {
  if (!process.send) return console.log(`Listening: ${url}/`);
  process.once("disconnect", () => process.exit());
  process.send(url);
}
