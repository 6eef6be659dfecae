import type { Locator } from "playwright-core";
import { describe, expect, it } from "vitest";
import { finished, propose, run, say, started } from "../unit/chat/events.js";
import { liveReply } from "./chat/host.js";
import { setUpPortal } from "./chat/portal.js";

const open = setUpPortal();
const texts = (inputs: any[]) => inputs.map(({ messages }) => messages.at(-1).content);
const hasFocus = (element: Locator) => element.evaluate((one) => one.matches(":focus"));

describe("the composer", () => {
  it("breaks the line on Shift+Enter and sends on Enter, without submitting the page's form", async () => {
    const body = '<form action="/submitted"><approval-chat url="/agent"></approval-chat></form>';
    const { composer, inputs, paths } = await open([run()], { body });
    await composer.pressSequentially("one");
    await composer.press("Shift+Enter");
    await composer.pressSequentially("two");
    await composer.press("Enter");
    await expect.poll(() => texts(inputs)).toEqual(["one\ntwo"]);
    expect([await composer.inputValue(), paths.join()]).toEqual([
      "",
      expect.not.stringContaining("submitted"),
    ]);
  });

  async function withIme() {
    const portal = await open([run(), run()]);
    const cdp = await portal.page.context().newCDPSession(portal.page);
    await portal.composer.focus();
    return {
      ...portal,
      compose: (text: string) =>
        cdp.send("Input.imeSetComposition", {
          text,
          selectionStart: text.length,
          selectionEnd: text.length,
        }),
      commit: (text: string) => cdp.send("Input.insertText", { text }),
      imeEnter: () =>
        cdp.send("Input.dispatchKeyEvent", {
          type: "rawKeyDown",
          key: "Enter",
          code: "Enter",
          windowsVirtualKeyCode: 229,
        }),
    };
  }

  it("takes Enter in Japanese as the choice of a word", async () => {
    const { composer, compose, commit, imeEnter, inputs } = await withIme();
    await compose("しょうにん");
    await imeEnter();
    await commit("承認");
    expect(await composer.inputValue()).toBe("承認");
    await composer.press("Enter");
    await expect.poll(() => texts(inputs)).toEqual(["承認"]);
  });

  it("sends Korean whole on Enter, which comes twice", async () => {
    const { composer, compose, commit, imeEnter, inputs } = await withIme();
    await commit("안");
    await compose("녕");
    await imeEnter();
    await commit("녕");
    await composer.press("Enter");
    await expect.poll(() => texts(inputs)).toEqual(["안녕"]);
    expect(await composer.inputValue()).toBe("");
  });

  it("commits the last syllable when Send is tapped with the focus still in the box", async () => {
    const { composer, compose, commit, button, inputs } = await withIme();
    await composer.evaluate((box) =>
      box.addEventListener("compositionend", () => (box.dataset.ended = "yes")),
    );
    await commit("안");
    await compose("녕");
    await button("Send").dispatchEvent("click");
    await expect.poll(() => texts(inputs)).toEqual(["안녕"]);
    expect([
      await composer.inputValue(),
      await composer.getAttribute("data-ended"),
      await hasFocus(composer),
    ]).toEqual(["", "yes", true]);
  });

  it("does not stop its own run on a double click", async () => {
    const live = liveReply();
    const { composer, button, log } = await open([live.reply]);
    await composer.fill("Hi");
    await button("Send").dblclick();
    await live.end(...run(say("Hello.")));
    await log.getByText("Hello.").waitFor();
  });
});

describe("scrolling", () => {
  const gap = (log: Locator) =>
    log.evaluate((box) => Math.round(box.scrollHeight - box.clientHeight - box.scrollTop));
  const lines = (name: string) => ({
    type: "TEXT_MESSAGE_CHUNK",
    messageId: "m",
    delta: `${"Line\n\n".repeat(30)}${name}\n\n`,
  });

  it("follows new text only while the reader is at the bottom", async () => {
    const live = liveReply();
    const { page, send, log, button } = await open([live.reply]);
    await send("Hi");
    await live.write(started, lines("First"));
    await log.getByText("First").waitFor();
    await expect.poll(() => gap(log)).toBe(0);

    await log.hover();
    await page.mouse.wheel(0, -200);
    await expect.poll(() => gap(log)).toBe(200);
    const top = await log.evaluate((box) => box.scrollTop);
    await live.write(lines("Second"));
    await log.getByText("Second").waitFor();
    expect(await log.evaluate((box) => box.scrollTop)).toBe(top);

    await button("Jump to latest").click();
    await live.end(lines("Third"), finished);
    await log.getByText("Third").waitFor();
    await expect.poll(() => gap(log)).toBe(0);
  });

  it("opens a long history at its end, and scrolls back through it without a jump", async () => {
    const messages = Array.from({ length: 600 }, (_, at) => ({
      id: `m${at}`,
      role: at % 2 ? "assistant" : "user",
      content: `Message ${at}.${" More words.".repeat(at % 40)}`,
    }));
    const script = `document.querySelector("approval-chat").history = ${JSON.stringify(messages)};`;
    const { page, log, button } = await open([], { script });
    await log.getByText("Message 599.").waitFor();
    await expect.poll(() => gap(log)).toBe(0);

    const drift = await log.evaluate(async (box) => {
      const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      const { left, top, width } = box.getBoundingClientRect();
      const all = [...box.querySelectorAll("[data-role]")];
      let worst = 0;
      while (box.scrollTop > 400) {
        const hits = (box.getRootNode() as ShadowRoot).elementsFromPoint(
          left + width / 2,
          top + 60,
        );
        const watched = hits.find((one) => all.includes(one));
        const before = watched?.getBoundingClientRect().top ?? 0;
        box.scrollBy(0, -400);
        await frame();
        await frame();
        if (watched)
          worst = Math.max(worst, Math.abs(watched.getBoundingClientRect().top - before - 400));
      }
      return worst;
    });
    expect(drift).toBeLessThan(2);
    await log.focus();
    await page.keyboard.press("Home");
    await expect.poll(() => log.evaluate((box) => box.scrollTop)).toBe(0);
    expect(await log.getByText("Message 0.").isVisible()).toBe(true);
    await button("Jump to latest").click();
    await expect.poll(() => gap(log)).toBe(0);
  });

  it("stops at the top of a tall card, and the composer keeps its focus and draft", async () => {
    const live = liveReply();
    const fields = Array.from({ length: 30 }, (_, at) => ({ label: `Row ${at}`, value: "x" }));
    const { page, send, log, composer, button } = await open([live.reply]);
    await send("Hi");
    await composer.pressSequentially("and th");
    await live.end(started, lines("First"), ...propose("ap-1", { fields }), finished);
    const card = page.locator("[data-approval-card]");
    const below = async () =>
      Math.round((await card.boundingBox())!.y - (await log.boundingBox())!.y);
    await expect.poll(below).toBe(12);
    await page.keyboard.type("en");
    await page.keyboard.press("Enter");
    expect(await composer.inputValue()).toBe("and then");
    await button("Show the request").click();
    expect(await hasFocus(card)).toBe(true);
  });

  it("goes on following when a card shrinks and the reply comes in the same frame", async () => {
    const properties = Object.fromEntries(
      ["limit", "b", "c"].map((key) => [key, { type: "number" }]),
    );
    const more = { arguments: { limit: 1, b: 2, c: 3 }, form: { type: "object", properties } };
    const replies = [
      run(say("Line\n\n".repeat(30)), propose("ap-1", more)),
      run(lines("It is set.")),
    ];
    const script = `const replies = ${JSON.stringify(replies)};
      Object.assign(document.querySelector("approval-chat"), { transport: () => replies.shift(), onDecision() {} });`;
    const { send, log, button } = await open([], { script });
    await send("Hi");
    await button("Approve").click();
    await log.getByText("It is set.").waitFor();
    await expect.poll(() => gap(log)).toBe(0);
  });

  it("shows the agent's answer after a tall card is decided", async () => {
    const fields = Array.from({ length: 30 }, (_, at) => ({ label: `Row ${at}`, value: "x" }));
    const { send, log, button } = await open([
      run(propose("ap-1", { fields })),
      run(lines("It is set.")),
    ]);
    await send("Hi");
    await button("Approve").click();
    await log.getByText("It is set.").waitFor();
    await expect.poll(() => gap(log)).toBe(0);
  });
});

it("fetches no image from a reply, unless its origin is allowed", async () => {
  const { page, url, send, log, paths } = await open([
    run(say('![chart](/leak.png) <img src="/raw.png">')),
  ]);
  await send("Hi");
  await log.getByText("Image not loaded: chart").waitFor();
  expect(paths.join()).not.toContain(".png");
  await page
    .locator("approval-chat")
    .evaluate((chat, origin) => chat.setAttribute("image-origins", origin), url);
  await expect.poll(() => paths.filter((path) => path.endsWith(".png"))).toEqual(["/leak.png"]);
});

it("copies a reply to the clipboard", async () => {
  const { page, send, button } = await open([run(say("**Bold**"))]);
  await send("Hi");
  await button("Copy reply").click();
  await page.getByText("Copied").waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("**Bold**");
});
