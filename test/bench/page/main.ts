import { peerTasks } from "./peer-tasks.js";

const subjects = import.meta.glob("../subjects/*.tsx");
// Loaded on demand, so that a peer's page holds nothing of the kit.
const scaling = async () => (await import("./scaling-tasks.js")).SCALING;

async function prepare(subject: string, name: string, size: number) {
  const load = subjects[`../subjects/${subject}.tsx`]!;
  if (name === "load and cold") {
    const timed = async () => (await peerTasks.cold!(await load(), size))();
    return void Object.assign(window, { timed });
  }
  const task = peerTasks[name] ?? (await scaling()).find(([feature]) => feature === name)![2];
  const timed = await task(await load(), size);
  Object.assign(window, { timed });
}

const features = async () =>
  (await scaling()).map(([name, size, , subject = "kit"]) => [name, size, subject]);

Object.assign(window, { prepare, features });
