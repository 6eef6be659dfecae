import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import axe from "axe-core";
import type { BrowserContextOptions, Page } from "playwright-core";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { launchChromium, listen, serveFiles, watchForProblems } from "../support/browser.js";

// The list of tests comes from the build, so it runs while they are collected.
const FOLDER = ".cache/storybook";
const build = spawnSync(
  "npx",
  ["storybook", "build", "--quiet", "--disable-telemetry", "-o", FOLDER],
  {
    env: { ...process.env, NODE_ENV: "production" },
    encoding: "utf8",
  },
);
if (build.status !== 0) throw new Error(`Storybook did not build.\n${build.stdout}${build.stderr}`);
const entries = Object.values<{ id: string; type: string }>(
  JSON.parse(readFileSync(`${FOLDER}/index.json`, "utf8")).entries,
);
const stories = entries.filter(({ type }) => type === "story").map(({ id }) => id);

let server: Awaited<ReturnType<typeof listen>>;
let browser: Awaited<ReturnType<typeof launchChromium>>;

beforeAll(async () => {
  server = await listen(serveFiles(FOLDER));
  browser = await launchChromium();
});

beforeEach(() => {
  const shared = browser.contexts();
  return async () => {
    for (const one of browser.contexts()) if (!shared.includes(one)) await one.close();
  };
});

afterAll(async () => {
  await browser.close();
  server.close();
});

async function open(path: string, options?: BrowserContextOptions) {
  const page = await browser.newPage(options);
  const problems = await watchForProblems(page);
  await page.route(/^https?:\/\/(?!127\.0\.0\.1:)/, (route) => {
    problems.push(`A request left the page: ${route.request().url()}`);
    return route.abort();
  });
  await page.goto(server.url + path);
  return { page, problems };
}

/** Opens a story, and waits for its play function and its example's steps. */
async function openStory(id: string, globals = "", options?: BrowserContextOptions) {
  const opened = await open(`/iframe.html?id=${id}&globals=a11y.manual:!true;${globals}`, options);
  await settled(opened.page, id);
  return opened;
}

function settled(page: Page, storyId: string) {
  return page.waitForFunction((id) => {
    const render = (window as any).__STORYBOOK_PREVIEW__?.currentRender;
    const isBusy = document.querySelector('[data-scenario="busy"]');
    return render?.id === id && render.phase === "finished" && !isBusy;
  }, storyId);
}

async function violations(page: Page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  return page.evaluate(async () => {
    const { __STORYBOOK_PREVIEW__: preview, axe: checker } = window as any;
    await Promise.allSettled(
      document
        .getAnimations()
        .filter(({ effect }) => effect?.getTiming().iterations !== Infinity)
        .map(({ finished }) => finished),
    );
    const { rules } = preview.currentRender.story.parameters.a11y.options;
    const results: axe.AxeResults = await checker.run("#storybook-root", {
      resultTypes: ["violations"],
      // A story is a part of a page, and leaves the page's landmarks to its host.
      rules: { ...rules, region: { enabled: false } },
    });
    return results.violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    );
  });
}

/** What makes the page scroll sideways, or sticks out of its card. */
function overflows(page: Page, textSize = "") {
  return page.evaluate((size) => {
    const root = document.documentElement;
    root.style.fontSize = size;
    const found = [root, ...document.querySelectorAll(".ack-card")]
      .filter((box) => box.scrollWidth > box.clientWidth + 1)
      .map((box) => `${box.scrollWidth} px in ${box.clientWidth}: ${box.textContent.slice(0, 60)}`);
    root.style.fontSize = "";
    return found;
  }, textSize);
}

const style = (page: Page, selector: string, property: string) =>
  page
    .locator(selector)
    .first()
    .evaluate((one, name) => getComputedStyle(one).getPropertyValue(name), property);

/** The WCAG relative luminance of any CSS colour. */
function luminance(page: Page, color: string) {
  return page.evaluate((fill) => {
    const canvas = document.createElement("canvas").getContext("2d")!;
    canvas.fillStyle = fill;
    canvas.fillRect(0, 0, 1, 1);
    const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data]
      .map((byte) => byte / 255)
      .map((one) => (one <= 0.04045 ? one / 12.92 : ((one + 0.055) / 1.055) ** 2.4));
    return 0.2126 * red! + 0.7152 * green! + 0.0722 * blue!;
  }, color);
}

const surface = async (page: Page) =>
  luminance(page, await style(page, ".ack-card", "background-color"));

test("there are at least 40 stories", () => {
  expect(stories.length).toBeGreaterThanOrEqual(40);
});

describe.each([
  { theme: "light", width: 800 },
  { theme: "dark", width: 320 },
])("$theme at $width px, with no axe violation and no sideways scroll:", ({ theme, width }) => {
  let page: Page;
  let problems: string[];

  // One page for all, because loading Storybook takes longer than checking a story.
  beforeAll(async () => {
    const viewport = { width, height: 720 };
    ({ page, problems } = await openStory("lab--mismatch-lab", `theme:${theme};width:wide`, {
      viewport,
    }));
  });
  afterAll(() => page.context().close());

  test.each(stories)("%s", async (storyId) => {
    await page.evaluate(
      (id) => (window as any).__STORYBOOK_PREVIEW__.onSetCurrentStory({ storyId: id }),
      storyId,
    );
    await settled(page, storyId);
    expect(problems.splice(0)).toEqual([]);
    expect(await page.locator(".stage :is(.ack-card, .ack-chat)").count()).toBeGreaterThan(0);
    expect(await violations(page)).toEqual([]);
    expect(await overflows(page)).toEqual([]);
    if (width > 320) expect(await overflows(page, "200%"), "text at 200%").toEqual([]);
  });
});

test("those checks notice a fault", async () => {
  const { page } = await openStory("card-states--pending");
  await page.addStyleTag({ content: ".stage { --ack-muted: #ccc } .ack-meta { width: 99em }" });
  expect((await violations(page)).join()).toContain("color-contrast");
  expect(await overflows(page)).not.toEqual([]);
});

describe("the docs pages", () => {
  test.each([
    ["start-here--docs", "link", /mismatch lab/],
    ["card-approvalcard--docs", "row", /onCheck.*Asks the server/],
    ["queue-approvalqueue--docs", "row", /onBatch.*holds each decision/],
    ["card-states--docs", "heading", /Awaiting Checker/],
  ] as const)("%s has its %s %s", async (id, role, name) => {
    const { page, problems } = await open(`/iframe.html?id=${id}&viewMode=docs`);
    await page.getByRole(role, { name }).waitFor();
    expect(problems).toEqual([]);
  });

  test("link only to pages that exist", () => {
    const links = readFileSync("stories/start-here.mdx", "utf8").match(/(?<=path=\/\w+\/)[\w-]+/g)!;
    expect(entries.map(({ id }) => id)).toEqual(expect.arrayContaining(links));
  });
});

describe("the look", () => {
  test.each([
    ["card-states--pending", "light", "light"],
    ["card-states--pending", "dark", "dark"],
    ["themes--forced-light", "dark", "light"],
    ["themes--forced-dark", "light", "dark"],
    ["themes--shadcn", "light", "light"],
    ["themes--shadcn", "dark", "dark"],
  ])("%s on a %s page is %s, with edges and a focus ring at 3:1", async (id, theme, look) => {
    // The page decides, whatever the system prefers.
    const colorScheme = theme === "dark" ? "light" : "dark";
    const { page } = await openStory(id, `theme:${theme}`, { colorScheme });
    const ground = await surface(page);
    expect(ground > 0.5 ? "light" : "dark").toBe(look);
    await page.locator("select").first().focus();
    for (const part of ["border-top-color", "outline-color"]) {
      const line = await luminance(page, await style(page, "select", part));
      const ratio = (Math.max(line, ground) + 0.05) / (Math.min(line, ground) + 0.05);
      expect(ratio, part).toBeGreaterThanOrEqual(3);
    }
  });

  test.each(["none", "active"] as const)(
    "each stop of the keyboard can be seen, with forced colours %s",
    async (forcedColors) => {
      const { page } = await openStory("card-side-by-side--all-controls", "", { forcedColors });
      let stops = 0;
      for (;;) {
        await page.keyboard.press("Tab");
        const stop = await page.evaluate(() => {
          const focused = document.activeElement!;
          const hasRing = [focused, focused.parentElement].some((one) => {
            const { outlineStyle, outlineWidth } = getComputedStyle(one!);
            return outlineStyle !== "none" && parseFloat(outlineWidth) >= 2;
          });
          const isSeen = hasRing && getComputedStyle(focused).opacity !== "0";
          return focused.closest(".ack-card") && { isSeen, html: focused.outerHTML };
        });
        if (!stop) break;
        expect(stop.isSeen, stop.html).toBe(true);
        stops++;
      }
      expect(stops).toBeGreaterThan(100);
    },
  );

  test("an optional row's remove button shows for the pointer, the focus and touch", async () => {
    const showsCross = (page: Page) =>
      page
        .getByRole("button", { name: "Remove Team" })
        .evaluate((button) => getComputedStyle(button, "::after").content !== "none");
    const { page } = await openStory("card-controls--optional-values");
    expect(await showsCross(page)).toBe(false);
    await page.getByRole("textbox", { name: "Team" }).hover();
    expect(await showsCross(page)).toBe(true);
    await page.mouse.move(0, 0);
    await page.getByRole("textbox", { name: "Team" }).focus();
    expect(await showsCross(page)).toBe(true);
    await page.getByRole("button", { name: "Remove Team" }).focus();
    expect(await showsCross(page)).toBe(true);

    const phone = { hasTouch: true, isMobile: true };
    const { page: touched } = await openStory("card-controls--optional-values", "", phone);
    expect(await showsCross(touched)).toBe(true);
  });

  test("the spinner stands still for reduced motion", async () => {
    const { page } = await openStory("card-states--submitting");
    const moving = () => page.evaluate(() => document.getAnimations().length);
    expect(await moving()).toBe(1);
    await page.emulateMedia({ reducedMotion: "reduce" });
    expect(await moving()).toBe(0);
  });

  test("a small root font does not shrink the card, and a large one grows it", async () => {
    const { page } = await openStory("card-states--pending");
    await page.addStyleTag({ content: "html { font-size: 10px }" });
    expect(await style(page, ".ack-card", "font-size")).toBe("14px");
    await page.addStyleTag({ content: "html { font-size: 32px }" });
    expect(await style(page, ".ack-card", "font-size")).toBe("28px");
  });

  test("a host's reset leaves the card as it was", async () => {
    const { page } = await openStory("card-side-by-side--all-diagnostics");
    const parts = () =>
      page.locator(".ack-card :is(summary, code, label, input)").evaluateAll((all) =>
        all.map((one) => {
          const { display, margin, padding, color, backgroundColor, font } = getComputedStyle(one);
          return [display, margin, padding, color, backgroundColor, font].join();
        }),
      );
    const before = await parts();
    // As Bootstrap 3 has them.
    await page.addStyleTag({
      content: `summary { display: block } label { margin-bottom: 5px; font-weight: 700 }
        input[type="checkbox"] { margin: 4px 0 0 }
        code { padding: 2px 4px; background: pink; color: red; font-size: 90% }`,
    });
    expect(await parts()).toEqual(before);
  });

  test("right to left, digits and signs keep their order", async () => {
    const { page } = await openStory("lab--mismatch-lab", "language:ar");
    const properties = { account: { enum: ["1111 2222"] }, fee: { type: "number", maximum: -7 } };
    const call = { arguments: { account: "1111 2222", fee: 5 }, form: { properties } };
    const envelope = { proposalType: "approval.required", approvalId: "a", tool: "pay" };
    await page
      .getByLabel("Payload", { exact: true })
      .fill(JSON.stringify({ ...envelope, ...call }));
    const [sign, digit] = await page.getByText("أدخل").evaluate((error) => {
      const text = document.createTreeWalker(error, NodeFilter.SHOW_TEXT).nextNode() as Text;
      return ["-", "7"].map((char) => {
        const range = new Range();
        range.setStart(text, text.data.indexOf(char));
        range.setEnd(text, range.startOffset + 1);
        return range.getBoundingClientRect().x;
      });
    });
    expect(sign).toBeLessThan(digit!);
    // The text of a select cannot be measured.
    expect(await style(page, ".ack-card select", "unicode-bidi")).toBe("plaintext");
  });

  test("values start at one line, at any depth", async () => {
    const { page } = await openStory("card-controls--nested-object", "width:wide");
    const starts = await page
      .locator(".ack-card input")
      .evaluateAll((all) => all.map((one) => Math.round(one.getBoundingClientRect().x)));
    expect(starts).toEqual(Array(5).fill(starts[0]));
  });

  test.each(["ko", "ja", "bn", "ar"])("the toolbar's %s fits at 320 px", async (language) => {
    const viewport = { width: 320, height: 720 };
    const id = "card-side-by-side--all-edits-and-receipts";
    const { page } = await openStory(id, `language:${language}`, { viewport });
    expect(await page.locator(`.ack-card:not([lang="${language}"])`).count()).toBe(0);
    expect(await style(page, ".ack-card", "direction")).toBe(language === "ar" ? "rtl" : "ltr");
    expect(await overflows(page)).toEqual([]);
  });
});

describe("the mismatch lab", () => {
  const LAB = "/?path=/story/lab--mismatch-lab";
  const own = `{"proposalType":"approval.required","approvalId":"private-1","tool":"pay","arguments":{"id":9007199254740993,"amount":5},"form":{"properties":{"amount":{"type":"number"}}}}`;

  async function openLab(path = LAB) {
    const { page, problems } = await open(path, { viewport: { width: 1600, height: 1200 } });
    const lab = page.frameLocator("#storybook-preview-iframe");
    return {
      page,
      problems,
      lab,
      press: (name: string) => lab.getByRole("button", { name, exact: true }).click(),
      card: (name: string) => () => lab.locator("[data-approval-card]").getAttribute(name),
      region: (name: string) => () => lab.getByRole("region", { name }).textContent(),
    };
  }

  test("breaks a payload with one click, and a link brings the scenario back", async () => {
    const { lab, press, card, region, problems } = await openLab();
    await lab.getByLabel("Start from").selectOption("Gallery upload");
    await expect.poll(region("Rows")).toContain("hubId");
    await press("Drop a choice");
    await expect.poll(region("Diagnostics")).toContain("value-mismatch at arguments.hubId");
    expect(await card("data-mode")()).toBe("partial");
    await lab.getByLabel("The server answers").selectOption("Lost reply: it did run");
    const link = () => lab.getByRole("link", { name: "Link to this" }).getAttribute("href");
    await expect.poll(link).toContain("reply:lost");

    const again = await openLab((await link())!.slice(1));
    await expect.poll(again.region("Diagnostics")).toContain("value-mismatch at arguments.hubId");
    await again.press("Approve");
    await expect.poll(again.card("data-state")).toBe("unknown");
    await again.press("Check status");
    await expect.poll(again.card("data-state")).toBe("completed");
    await again.press("Reset the card");
    await expect.poll(again.card("data-state")).toBe("pending");
    expect([...problems, ...again.problems]).toEqual([]);
  });

  test("shows the decision for a pasted payload, which stays out of the address and storage", async () => {
    const { page, lab, press, region } = await openLab();
    await lab.getByLabel("Payload", { exact: true }).fill(own);
    await lab.getByRole("textbox", { name: "Amount" }).fill("7.50");
    await press("Approve");
    await expect.poll(region("What the host gets")).toMatch(/9007199254740993,\s+"amount": 7\.50/);

    await press("Change a type");
    await expect.poll(region("Diagnostics")).toContain("value-mismatch at arguments.amount");
    await expect.poll(() => page.url()).toContain("changeType");
    const stored = await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
    expect([stored, ...page.frames().map((frame) => frame.url())].join()).not.toContain("private");

    await lab.getByLabel("Start from").selectOption("Fee change");
    await lab.getByLabel("Start from").selectOption("Your own payload");
    await expect.poll(() => lab.getByLabel("Payload", { exact: true }).inputValue()).toBe(own);
  });

  test("follows the toolbar's width, which its link carries with the language", async () => {
    const { lab } = await openLab(`${LAB}&globals=width:wide;language:ko`);
    const link = await lab.getByRole("link", { name: "Link to this" }).getAttribute("href");
    const again = await openLab(link!.slice(1));
    await expect.poll(again.card("lang")).toBe("ko");
    expect((await again.lab.locator(".ack-card").boundingBox())!.width).toBe(704);
  });

  test("finds a rejection recorded, not done, after its reply was lost", async () => {
    const { press, card } = await openLab(`${LAB}&args=reply:lost`);
    await press("Reject");
    await press("Check status");
    await expect.poll(card("data-state")).toBe("rejected");
  });

  test("places a syntax error, and keeps the payload over a look at another story", async () => {
    const { page, lab, region } = await openLab();
    const box = lab.getByLabel("Payload", { exact: true });
    await box.fill('{\n"a": NaN}');
    await expect.poll(region("Diagnostics")).toContain("line 2, column 6");
    await page.getByRole("button", { name: "Themes", exact: true }).click();
    await page.getByRole("link", { name: "Rebranded" }).click();
    await box.waitFor({ state: "detached" });
    await page.getByRole("link", { name: "Mismatch Lab" }).click();
    expect(await box.inputValue()).toBe('{\n"a": NaN}');
  });

  test("takes a dropped file, and says why it cannot read another", async () => {
    const { lab, region } = await openLab();
    const box = lab.getByLabel("Payload", { exact: true });
    await box.evaluate((target, text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([`\uFEFF${text}`], "payload.json"));
      target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, own);
    await expect.poll(region("Rows")).toMatch(/id\s*hidden/);

    const picture = { name: "a.png", mimeType: "image/png", buffer: Buffer.from([0x89, 0xff]) };
    await lab.getByLabel("Open a payload file").setInputFiles(picture);
    await lab.getByRole("alert").filter({ hasText: "a.png cannot be read" }).waitFor();
    expect(await box.inputValue()).toBe(own);
  });
});
