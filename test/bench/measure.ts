import { writeFile } from "node:fs/promises";
import { launchChromium, listen, serveFiles } from "../support/browser.js";
import { buildPage } from "../support/page.js";

export interface Sample {
  /** Time on the page's main thread: script, style, layout and paint. */
  ms: number;
  /** What the timed part left on the JavaScript heap. */
  mb: number;
}

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]!;

export async function startBrowser() {
  const server = await listen(serveFiles(await buildPage("test/bench/page", "built")));
  const browser = await launchChromium();

  /** Each sample has a new page, with nothing cached or compiled. */
  async function measure(subject: string, task: string, size: number): Promise<Sample> {
    const page = await browser.newPage();
    page.on("pageerror", (error) => console.error(subject, task, error.message));
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    const time = async () => {
      const { metrics } = await session.send("Performance.getMetrics");
      return metrics.find(({ name }) => name === "TaskDuration")!.value * 1000;
    };
    const heap = async () => {
      await session.send("HeapProfiler.collectGarbage");
      return (await session.send("Runtime.getHeapUsage")).usedSize / 1e6;
    };
    const run = async (expression: string) => {
      const { exceptionDetails } = await session.send("Runtime.evaluate", {
        expression,
        awaitPromise: true,
      });
      if (exceptionDetails)
        throw new Error(`${subject} ${task}: ${exceptionDetails.exception?.description}`);
    };
    await page.goto(server.url);
    await run(`prepare("${subject}", "${task}", ${size})`);
    const [heapBefore, started] = [await heap(), await time()];
    if (process.env.PROFILE) {
      await session.send("Profiler.enable");
      await session.send("Profiler.start");
    }
    // From a timer, because time inside an evaluation is not counted as a task.
    await run("new Promise((done) => setTimeout(done)).then(timed)");
    if (process.env.PROFILE) {
      const { profile } = await session.send("Profiler.stop");
      await writeFile(`.cache/${subject} ${task} ${size}.cpuprofile`, JSON.stringify(profile));
    }
    const sample = { ms: (await time()) - started, mb: (await heap()) - heapBefore };
    await page.close();
    return sample;
  }

  async function features() {
    const page = await browser.newPage();
    await page.goto(server.url);
    return page.evaluate<[name: string, size: number, subject: string][]>("features()");
  }

  const close = () => browser.close().finally(server.close);
  return { measure, features, close, version: browser.version() };
}

export type Bench = Awaited<ReturnType<typeof startBrowser>>;
export type Measure = Bench["measure"];

export function printTable(heads: string[], rows: (string | number)[][]) {
  const cell = (value: string | number) =>
    typeof value === "string" ? value : value.toFixed(value < 100 ? 1 : 0);
  console.log();
  for (const row of [heads, heads.map(() => "---"), ...rows])
    console.log(`| ${row.map(cell).join(" | ")} |`);
}
