import { expect, onTestFinished, test } from "vitest";
import { launchChromium, listen, serveFiles } from "../support/browser.js";
import { buildPage } from "../support/page.js";

test("1,000 decided cards leave no timer, listener or node, and little heap", async () => {
  const server = await listen(serveFiles(await buildPage("test/browser/pages/churn")));
  const browser = await launchChromium();
  onTestFinished(() => browser.close().finally(server.close));
  const page = await browser.newPage();
  const session = await page.context().newCDPSession(page);
  await page.goto(server.url);
  async function after(cards: number) {
    const { decided, timers } = await page.evaluate<{ decided: number; timers: number }>(
      `churn(${cards})`,
    );
    for (let pass = 0; pass < 3; pass++) await session.send("HeapProfiler.collectGarbage");
    const { nodes, jsEventListeners } = await session.send("Memory.getDOMCounters");
    const { usedSize } = await session.send("Runtime.getHeapUsage");
    return { decided, timers, nodes, jsEventListeners, usedSize };
  }

  const warm = await after(200);
  const { usedSize, ...counts } = await after(1000);
  expect(counts).toEqual({
    decided: 1200,
    timers: 0,
    nodes: warm.nodes,
    jsEventListeners: warm.jsEventListeners,
  });
  const bytesEach = (usedSize - warm.usedSize) / 1000;
  console.log(`Heap kept for each decided card: ${Math.round(bytesEach)} bytes`);
  expect(bytesEach).toBeLessThan(3000);
});
