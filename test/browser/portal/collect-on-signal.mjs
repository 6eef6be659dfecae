// Preloaded into the demo's processes, so that a test can force a garbage collection in each.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

process.on("SIGUSR2", () => {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  console.log(`collected ${process.pid}`);
});
