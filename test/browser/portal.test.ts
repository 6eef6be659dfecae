import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { resolve } from "node:path";
import axe from "axe-core";
import type { Browser, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { MENU } from "../../demo/menu.ts";
import { launchChromium, watchForProblems } from "../support/browser.ts";
import { approval } from "../unit/demo/bank.ts";
import { converse, startDemo, type Demo } from "./portal/demo.ts";

let browser: Browser;
let demo: Demo;

beforeAll(async () => {
  [browser, demo] = await Promise.all([launchChromium(), startDemo()]);
});

afterAll(() => Promise.all([browser?.close(), demo?.stop()]));

async function open(user = "mina", { url } = demo) {
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
  onTestFinished(() => page.close());
  const problems = await watchForProblems(page);
  await page.goto(`${url}/?user=${user}`);
  return { page, problems };
}

const chat = (page: Page) => page.getByRole("log");
const cardsIn = (area: Locator) => area.locator("[data-approval-card]");
const press = (area: Locator | Page, name: string) =>
  area.getByRole("button", { name, exact: true }).click();
const go = (page: Page, name: string) =>
  page.getByRole("navigation").getByRole("link", { name }).click();
const switchTo = (page: Page, user: string) =>
  page.getByRole("combobox", { name: "User" }).selectOption(user);
const expectState = (card: Locator, state: string) =>
  expect.poll(() => card.getAttribute("data-state")).toBe(state);
const expectText = (area: Locator, text: string) =>
  expect.poll(() => area.innerText()).toContain(text);
const idle = (page: Page) => page.locator('[data-approval-chat][data-status="idle"]').waitFor();

async function say(page: Page, text: string) {
  await idle(page);
  await page.getByRole("textbox", { name: "Message" }).fill(text);
  await page.keyboard.press("Enter");
}

async function ask(page: Page, text: string) {
  const card = cardsIn(chat(page)).nth(await cardsIn(chat(page)).count());
  await say(page, text);
  await expectState(card, "pending");
  await idle(page);
  return card;
}

async function setFault(page: Page, fault: string) {
  onTestFinished(() => demo.request("mina", "/portal/qa", { fault: "none" }));
  const select = page.getByRole("combobox", { name: "Make the server" });
  await select.selectOption(fault);
  await expect.poll(() => select.inputValue()).toBe(fault);
}

/** Sends copies of a decision at once, from the page. */
function post(page: Page, user: string, decision: object, copies = 1): Promise<any[]> {
  const headers = { "x-demo-user": user, "content-type": "application/json" };
  const init = { method: "POST", headers, body: JSON.stringify(decision) };
  return page.evaluate(
    (all) =>
      Promise.all(
        all.map(async (one) => {
          const response = await fetch("/decisions", one);
          return { code: response.status, ...(await response.json()) };
        }),
      ),
    Array.from({ length: copies }, () => init),
  );
}

async function proposalFor(text: string, { url } = demo) {
  return (await converse(url, { "x-demo-user": "mina" })(text)).results.at(-1);
}

async function writesOf(note: string) {
  const { audit } = await demo.overview();
  return audit.filter(
    ({ event, detail }: any) => event === "completed" && detail.arguments.note === note,
  ).length;
}

test("an upload chains two look-ups, shows two names and no id, and ends completed", async () => {
  const { page, problems } = await open();
  await page.getByText("The model is scripted").waitFor();
  const card = await ask(page, "Upload upload-test to the Global Gallery hub");
  await expectText(card, "upload-test");
  await expectText(card, "Global Gallery");
  expect((await demo.overview()).uploads).toHaveLength(1);
  expect(await page.content()).not.toMatch(/kx-\d|hub-\d/);
  await press(card, "Approve");
  await expectState(card, "completed");
  await page.getByRole("row", { name: "Global Gallery upload-test" }).waitFor();
  await expectText(chat(page), "That is done.");
  expect(await page.content()).not.toMatch(/kx-\d|hub-\d/);

  const { audit } = await demo.overview();
  expect(audit.map(({ event, tool }: any) => `${event} ${tool}`).reverse()).toEqual([
    "read findKollexes",
    "read findHubs",
    "proposed uploadKollexToHub",
    "completed uploadKollexToHub",
  ]);
  expect(problems).toEqual([]);
});

test("an edited limit goes to a checker, and the edited value is what is stored", async () => {
  const { page, problems } = await open();
  const card = await ask(page, "Set the limit of Hana Sato's card to 800");
  await card.getByRole("textbox", { name: "Monthly limit" }).fill("750.25");
  await press(card, "Send to checker");
  await expectState(card, "awaiting-checker");
  await expectText(chat(page), "You changed limit to 750.25.");
  await card.getByRole("link", { name: "Checker inbox" }).click();
  const request = cardsIn(page.getByRole("main"));
  await expectText(request, "Another person must check your request.");
  expect(await request.getByRole("button").count()).toBe(0);
  expect((await demo.overview()).cards[0].limit).toBe(500);

  await switchTo(page, "chen");
  await request.getByRole("button", { name: MENU.inbox.buttons.reject, exact: true }).waitFor();
  await expectText(request, "750.25");
  expect(await cardsIn(chat(page)).count()).toBe(0);
  expect(await request.getByRole("textbox").count()).toBe(0);
  await press(request, MENU.inbox.buttons.approve);
  await expectState(request, "completed");
  await go(page, "Cards");
  await expectText(page.getByRole("row", { name: "Hana Sato" }), "$750.25");
  expect((await demo.overview()).cards[0].limit).toBe(750.25);

  await switchTo(page, "mina");
  await expectState(card, "completed");
  await expectText(card, "Decided by Chen");
  expect(problems).toEqual([]);
});

test("a draft changes nothing until it is submitted in the portal", async () => {
  const { page, problems } = await open();
  const card = await ask(page, "Order a prepaid card for Noor Rahman");
  await press(card, "Save draft");
  await expectState(card, "drafted");
  expect((await demo.overview()).cards).toHaveLength(3);
  expect((await demo.overview("chen")).drafts).toEqual([]);
  await go(page, "Drafts");
  const draft = cardsIn(page.getByRole("main"));
  await draft.getByRole("button", { name: MENU.drafts.buttons.reject, exact: true }).waitFor();
  await draft.getByRole("textbox", { name: "Card holder" }).fill("Noor <b>Rahman</b>");
  await press(draft, MENU.drafts.buttons.approve);
  await expectState(card, "completed");
  await go(page, "Cards");
  await page.getByRole("row", { name: "Noor <b>Rahman</b> Prepaid" }).waitFor();
  expect(problems).toEqual([]);
});

test("a rare action has its own card, and the screen finder leads to its screen", async () => {
  const { page } = await open();
  const card = await ask(page, "Freeze Jiho Park's card");
  await card.getByRole("heading", { name: "Freeze a card" }).waitFor();
  await card.getByRole("textbox", { name: "to confirm" }).fill("approve");
  await press(card, "Approve");
  await expectText(chat(page), "That is done.");
  expect((await demo.overview()).cards[2].frozen).toBe(true);

  await say(page, "Where do I approve a limit change?");
  await expectText(chat(page), MENU.inbox.note);
  await chat(page).getByRole("button", { name: "Go there" }).click();
  await page.getByRole("heading", { level: 1, name: "Checker inbox" }).waitFor();
});

test("a drifted form falls back to read-only, and the proposal can still be approved", async () => {
  const { page } = await open();
  await setFault(page, "drift");
  const card = await ask(page, "Upload spring-campaign to the Team Space hub");
  expect(await card.getAttribute("data-mode")).toBe("read-only");
  await expectText(card, "the form does not match");
  expect(await card.getByRole("textbox").count()).toBe(0);
  await press(card, "Approve");
  await expectState(card, "completed");
});

test("the QA panel makes the server refuse, drop its reply, or lose some tools", async () => {
  const { page } = await open();
  const card = await ask(page, "Upload upload-test to the Team Space hub");
  await card.getByRole("textbox", { name: "Note" }).fill("dropped");
  await setFault(page, "refuse");
  await press(card, "Approve");
  await expectText(card, "The QA panel makes the server refuse.");
  expect(await writesOf("dropped")).toBe(0);

  await setFault(page, "drop");
  await press(card, "Approve");
  await page.getByRole("row", { name: "dropped" }).waitFor();
  await expectState(card, "unknown");
  await press(card, "Check status");
  await expectText(chat(page), "That is done.");

  await setFault(page, "offline");
  await say(page, "What are the fees?");
  await expectText(chat(page), "Replacement card");
  await expectText(page.locator("[data-approval-chat]"), "Change a card limit");
});

test("killed between its write and its reply: unknown, then completed, and one write", async () => {
  const { page } = await open();
  const card = await ask(page, "Upload card-artwork to the Global Gallery hub");
  await card.getByRole("textbox", { name: "Note" }).fill("crashed");
  await setFault(page, "crash");
  const { pid } = demo.part("tool-server");
  await press(card, "Approve");
  await expectState(card, "unknown");
  await demo.restarted(pid);
  await page.getByRole("row", { name: "crashed" }).waitFor();
  await expectState(card, "unknown");
  await press(card, "Check status");
  await expectState(card, "completed");
  expect(await writesOf("crashed")).toBe(1);
});

test("tampered and other users' decisions are refused, and fifty copies write once", async () => {
  const { page } = await open();
  const proposal = await proposalFor("Upload spring-campaign to the Global Gallery hub");
  const sound = approval(proposal, { note: "fifty" });
  for (const [user, decision] of [
    ["mina", approval(proposal, { hubId: "hub-23" })],
    ["mina", approval(proposal, { note: "x".repeat(201) })],
    ["mina", approval(proposal, { extra: true })],
    ["mina", { ...sound, tool: "setCardLimit" }],
    ["mina", { ...sound, approvalId: `${sound.approvalId}0` }],
    ["chen", sound],
    ["omar", sound],
  ] as const) {
    expect(await post(page, user, decision)).toMatchObject([{ status: "refused" }]);
  }

  // Chromium opens six connections at most, so as many copies again come from here.
  const direct = Array.from({ length: 50 }, () => demo.request("mina", "/decisions", sound));
  const replies = (await Promise.all([post(page, "mina", sound, 50), ...direct])).flat();
  expect(replies.filter(({ code }) => code === 200)).toHaveLength(1);
  expect(replies.filter(({ code }) => code === 409)).toHaveLength(99);
  expect(await post(page, "mina", approval(proposal, { note: "replayed" }))).toMatchObject([
    { code: 409, message: expect.stringContaining("refused"), arguments: { note: "fifty" } },
  ]);
  expect([await writesOf("fifty"), await writesOf("replayed")]).toEqual([1, 0]);
});

test("overlapping conversations stay apart", async () => {
  const talks = [
    ["mina", "Order a credit card for Person One", "Person One"],
    ["mina", "Set the limit of Rafi Islam's card to 400", "Rafi Islam"],
    ["chen", "Order a credit card for Person Two", "Person Two"],
    ["omar", "Show the cards", "Lena Berg"],
  ] as const;
  const pages = await Promise.all(talks.map(async ([user]) => (await open(user)).page));
  await Promise.all(pages.map((page, at) => say(page, talks[at]![1])));
  for (const [at, page] of pages.entries()) {
    await expectText(chat(page), talks[at]![2]);
    await idle(page);
    const html = await chat(page).innerHTML();
    expect(talks.filter(([, , name]) => html.includes(name))).toEqual([talks[at]]);
  }

  const crowd = Array.from({ length: 20 }, async (_, at) => {
    const user = at % 2 ? "mina" : "omar";
    const run = await converse(demo.url, { "x-demo-user": user })(`Order a card for Person ${at}`);
    const [{ approvalId, arguments: values }] = run.results;
    expect(values.holder).toBe(`Person ${at}`);
    expect((await demo.request(user, `/decisions/${approvalId}`)).status).toBe("pending");
    expect((await demo.request(at % 2 ? "omar" : "mina", `/decisions/${approvalId}`)).code).toBe(
      404,
    );
  });
  await Promise.all(crowd);
});

test("a sample can be edited and decided, and shows what the host gets back", async () => {
  const { page, problems } = await open();
  await go(page, "Sample proposals");
  const card = cardsIn(page.getByRole("main"));
  const gets = page.getByRole("region", { name: "What the host gets back" });
  await card.getByRole("textbox", { name: "Note" }).fill("For the newsletter");
  await press(card, "Approve");
  await expectState(card, "completed");
  expect(JSON.parse(await gets.locator("pre").innerText())).toMatchObject({
    action: "approve",
    arguments: { note: "For the newsletter" },
    changes: [{ path: ["note"], to: "For the newsletter" }],
  });
  await press(page, "Start again");
  await expectState(card, "pending");

  const select = page.getByRole("combobox", { name: "Sample" });
  const count = await select.getByRole("option").count();
  expect(count).toBeGreaterThan(20);
  for (let index = 0; index < count; index++) {
    await select.selectOption({ index });
    expect(await card.count()).toBe(1);
  }
  expect(problems).toEqual([]);
});

test("each screen passes axe in light and dark, and fits a phone", async () => {
  const { page } = await open();
  await page.evaluate(axe.source);
  for (const { title } of Object.values(MENU)) {
    await go(page, title);
    await page.getByRole("heading", { level: 1, name: title }).waitFor();
    await page.getByRole("main").locator("table, [data-approval-card], .empty").first().waitFor();
    for (const [colorScheme, width] of [
      ["light", 1360],
      ["dark", 360],
    ] as const) {
      await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
      await page.setViewportSize({ width, height: 800 });
      const { violations }: axe.AxeResults = await page.evaluate(
        "axe.run({ preload: false, resultTypes: ['violations'] })",
      );
      expect(violations.map(({ id, nodes }) => `${title}: ${id} ${nodes[0]?.html}`)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
  }
});

test("a field added to a tool is editable on the page that is already open", async () => {
  mkdirSync(".cache", { recursive: true });
  const copy = mkdtempSync(".cache/portal-");
  onTestFinished(() => rmSync(copy, { recursive: true }));
  cpSync("demo", `${copy}/demo`, { recursive: true });
  for (const path of ["stories", "tsconfig.json"]) symlinkSync(resolve(path), `${copy}/${path}`);
  const own = await startDemo({}, ["node", "--import", "tsx", `${copy}/demo/start.ts`]);
  onTestFinished(() => own.stop());
  const { page } = await open("mina", own);

  const file = `${copy}/demo/tool-server/tools/galleries.ts`;
  const added = 'visibleUntil: z.iso.date().nullish().meta({ title: "Visible until" }),';
  writeFileSync(file, readFileSync(file, "utf8").replace("hubId: z.string(),", `$& ${added}`));
  const { pid } = own.part("tool-server");
  process.kill(pid);
  await own.restarted(pid);

  const card = await ask(page, "Upload upload-test to the Global Gallery hub");
  await press(card, "Show 1 optional field");
  await card.getByLabel("Visible until", { exact: true }).fill("2031-05-17");
  await press(card, "Approve");
  await expectState(card, "completed");
  expect((await own.overview()).uploads[1].visibleUntil).toBe("2031-05-17");
});

test("an expired decision is refused", async () => {
  const own = await startDemo({ DEMO_APPROVAL_SECONDS: "3" });
  onTestFinished(() => own.stop());
  const { page } = await open("mina", own);
  const proposal = await proposalFor("Upload upload-test to the Global Gallery hub", own);
  await say(page, "Upload upload-test to the Team Space hub");
  await expectState(cardsIn(chat(page)), "expired");
  expect(await post(page, "mina", approval(proposal))).toMatchObject([
    { code: 409, status: "expired" },
  ]);
  expect((await own.overview()).uploads).toHaveLength(1);
});
