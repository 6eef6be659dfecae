import axe from "axe-core";
import type { Page } from "playwright-core";
import { describe, expect, it } from "vitest";
import { finished, limitProposal, propose, run, say, started } from "../unit/chat/events.js";
import { liveReply } from "./chat/host.js";
import { setUpPortal } from "./chat/portal.js";

const open = setUpPortal();
const PROPOSAL = JSON.stringify(limitProposal()).replace('"card-secret-7"', "9007199254740993");
const CARD = `<approval-card proposal='${PROPOSAL}'></approval-card>`;
const CHAT = '<approval-chat url="/agent" decision-url="/approvals"></approval-chat>';
const onCard = (code: string) => `var card = document.querySelector("approval-card"); ${code}`;
const limit = (page: Page) => page.getByLabel("Limit", { exact: true });

const AGGRESSIVE = `
  html { font-size: 62.5% }
  *, *::before { color: red !important; font-size: 40px !important; font-weight: 900 !important; font-style: italic; line-height: 3 !important;
    letter-spacing: 4px !important; text-transform: uppercase !important; text-align: right; text-indent: 3em; white-space: nowrap;
    text-shadow: 1px 1px blue; word-spacing: 1em; cursor: wait; box-sizing: content-box !important }
  div, p, section, button, input, textarea, svg, .ack-card, .ack-chat { display: none !important }`;

it("both elements look the same under aggressive CSS, and break no CSP or axe rule", async () => {
  const pictures: Buffer[][] = [];
  for (const rules of ["", AGGRESSIVE]) {
    const css = `h1 { position: absolute; left: 700px } main { width: 600px } body { margin: 0 } ${rules}`;
    const reply = run(say("| A |\n|--:|\n| 1 |\n\n`code`"), propose("ap-2"));
    const { page, send, idle, composer, problems } = await open([reply], {
      body: CHAT + CARD,
      css,
    });
    await send("Hi");
    await expect.poll(() => limit(page).count()).toBe(2);
    await idle();
    await composer.blur();
    pictures.push([
      await page.locator("approval-chat").screenshot(),
      await page.locator("approval-card").screenshot(),
    ]);
    expect(problems).toEqual([]);
    if (rules) continue;
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate<axe.AxeResults>(
      'axe.run("approval-chat", { preload: false })',
    );
    expect(violations.map(({ id }) => id)).toEqual([]);
  }
  expect(pictures[0]!.map((picture, at) => picture.equals(pictures[1]![at]!))).toEqual([
    true,
    true,
  ]);
});

it("tokens and parts reach in", async () => {
  const css =
    "main { --ack-accent: rgb(1, 2, 3) } approval-card::part(card) { padding: 7px } approval-chat { height: 300px } approval-chat::part(input) { color: rgb(4, 5, 6) }";
  const { page, button, composer } = await open([], { body: CARD + CHAT, css });
  expect(await button("Approve").evaluate((one) => getComputedStyle(one).backgroundColor)).toBe(
    "rgb(1, 2, 3)",
  );
  expect(
    await page.locator("[data-approval-card]").evaluate((one) => getComputedStyle(one).padding),
  ).toBe("7px");
  expect(await composer.evaluate((one) => getComputedStyle(one).color)).toBe("rgb(4, 5, 6)");
  expect((await page.getByRole("region", { name: "Assistant" }).boundingBox())?.height).toBe(300);
});

it("the language follows the nearest lang", async () => {
  const { page } = await open([], { body: `<div lang="ja-JP">${CARD}</div>${CHAT}` });
  await page.getByRole("button", { name: "承認", exact: false }).first().waitFor();
  await page.evaluate(() => (document.documentElement.lang = "ar"));
  await page.getByRole("textbox", { name: "الرسالة" }).waitFor();
  expect(await page.locator("[data-approval-chat]").getAttribute("dir")).toBe("rtl");
  expect(await page.locator("[data-approval-card]").getAttribute("lang")).toBe("ja");
});

describe("<approval-card>", () => {
  it("comes alone in one script, and takes properties set before it is defined", async () => {
    const script =
      onCard(`card.proposal = ${JSON.stringify(PROPOSAL)}; card.messages = { approve: "Yes, do it" };
      document.addEventListener("approval-decision", (event) => {
        window.heard = [event.detail.action, event.json];
        event.respondWith(new Promise((resolve) => (window.finish = resolve)));
      });`);
    const body = '<approval-card proposal="older"></approval-card>';
    const { page, button, states, paths, problems } = await open([], {
      body,
      script,
      bundle: "card",
    });
    await limit(page).fill("950");
    await button("Yes, do it").click();
    expect(await states()).toEqual(["submitting"]);
    expect(await page.evaluate("heard")).toEqual([
      "approve",
      expect.stringContaining('{"cardId":9007199254740993,"limit":950}'),
    ]);
    await page.evaluate('finish({ status: "completed" })');
    await expect.poll(states).toEqual(["completed"]);
    expect(await page.evaluate('customElements.get("approval-chat")')).toBeUndefined();
    expect([paths.filter((path) => path.endsWith(".js")).sort(), problems]).toEqual([
      ["/card.js", "/page.js"],
      [],
    ]);
  });

  it("takes its outcome from a property, and not over to the next proposal", async () => {
    const { page, button, states } = await open([], { body: CARD, script: onCard("") });
    await button("Approve").click();
    expect(await states()).toEqual(["approved"]);
    await page.evaluate('card.outcome = { status: "completed" }');
    await expect.poll(states).toEqual(["completed"]);
    await page.evaluate('card.proposal = card.proposal.replace("ap-1", "ap-2")');
    await expect.poll(states).toEqual(["pending"]);
    await page.evaluate(
      'card.proposal = card.proposal.replace("ap-2", "ap-3"); card.outcome = card.outcome',
    );
    await expect.poll(states).toEqual(["completed"]);
  });

  it("keeps its edits through moves, and decides once", async () => {
    const script = onCard('card.setAttribute("decision-url", "/approvals")');
    const { page, button, states, decisions, problems } = await open([], { body: CARD, script });
    await limit(page).fill("950");
    await page.evaluate("document.body.append(card)");
    expect(await limit(page).inputValue()).toBe("950");
    await page.evaluate("card.remove()");
    await expect
      .poll(() => page.evaluate('!card.shadowRoot.querySelector("[data-approval-card]")'))
      .toBe(true);
    await page.evaluate("document.body.append(card, card.cloneNode())");
    await button("Approve").first().click();
    await expect.poll(states).toEqual(["completed", "completed"]);
    expect([decisions, problems]).toEqual([[expect.stringContaining('"limit":950')], []]);
  });

  it("forgets one user's decision under another scope, and can be for viewing", async () => {
    const { page, button, states } = await open([], {
      body: CARD,
      script: onCard('card.scope = "ana"'),
    });
    await button("Reject").click();
    await page.evaluate('card.scope = "bo"; card.viewOnly = true');
    await page.getByText("Approval is not available here.").waitFor();
    expect(await states()).toEqual(["pending"]);
  });

  it("reports a bad proposal as an event", async () => {
    const script = onCard(
      'card.addEventListener("approval-diagnostic", (event) => (window.code = event.detail.code))',
    );
    const { page } = await open([], {
      body: '<approval-card proposal="{"></approval-card>',
      script,
    });
    await page.getByText("cannot be approved").waitFor();
    await expect.poll(() => page.evaluate("window.code")).toBe("proposal-invalid");
  });
});

describe("<approval-chat>", () => {
  const script = `var chat = document.querySelector("approval-chat"), heard = [];
    for (const name of ["chat-thread", "chat-navigate", "chat-toggle", "chat-error"]) document.addEventListener(name, (event) => heard.push([name, event.detail]));`;

  it("goes on streaming through a move, and keeps its thread out of the page", async () => {
    const live = liveReply();
    const { page, send, log, composer, idle, problems } = await open([live.reply], { script });
    const chunk = (delta: string) => ({ type: "TEXT_MESSAGE_CHUNK", messageId: "m", delta });
    await send("Hi");
    await live.write(started, chunk(`${"Line\n\n".repeat(50)}Before`));
    await log.getByText("Before").waitFor();
    await composer.fill("draft");
    await log.evaluate(
      (box) =>
        new Promise((resolve) => {
          box.addEventListener("scroll", () => box.scrollTop === 100 && resolve(0));
          box.scrollTop = 100;
        }),
    );
    await page.evaluate("document.body.append(chat)");
    await live.end(chunk(" and after"), finished);
    await idle();
    expect(await log.evaluate((box) => box.scrollTop)).toBe(100);
    await page.evaluate("chat.remove()");
    await expect.poll(() => page.evaluate('!chat.shadowRoot.querySelector("textarea")')).toBe(true);
    await page.evaluate("document.body.append(chat)");
    await log.getByText("Before and after").waitFor();
    expect([await composer.inputValue(), problems]).toEqual(["draft", []]);
  });

  it("closes its connection once it has left the page", async () => {
    const live = liveReply();
    const { page, send } = await open([live.reply], { script });
    await send("Hi");
    const stream = await live.stream;
    await page.evaluate("chat.remove()");
    await expect.poll(() => stream.closed).toBe(true);
  });

  it("opens from a launcher, and tells the page through events", async () => {
    const body = `<approval-chat url="/agent" variant="launcher" navigable starters='["Where are limits?"]'></approval-chat>`;
    const guide = {
      type: "CUSTOM",
      name: "portal.guide",
      value: { menuPath: ["Limits"], route: "/limits" },
    };
    const { page, button, inputs } = await open([run(guide)], { body, script });
    await button("Open chat").click();
    await button("Where are limits?").click();
    await button("Go there").click();
    await page.keyboard.press("Escape");
    await button("Open chat").waitFor();
    expect(await page.evaluate("heard")).toMatchObject([
      ["chat-thread", inputs[0].threadId],
      ["chat-toggle", true],
      ["chat-navigate", { route: "/limits" }],
      ["chat-toggle", false],
    ]);
    await page.evaluate('document.querySelector("approval-chat").open = true');
    await page.locator("approval-chat[open]").waitFor({ state: "attached" });
  });

  it("does not call a decision that nobody took approved", async () => {
    const { send, button, states, problems } = await open([run(propose()), run()], {
      body: '<approval-chat url="/agent"></approval-chat>',
    });
    await send("Hi");
    await button("Approve").click();
    expect([await states(), problems]).toEqual([
      ["unknown"],
      [expect.stringContaining("nothing took the decision")],
    ]);
  });
});
