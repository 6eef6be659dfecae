import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { call, startScenes } from "./card-scene.js";

const open = startScenes();
const hasFocus = (target: Locator) => target.evaluate((one) => one === document.activeElement);

async function tabTo(page: Page, target: Locator) {
  for (let presses = 0; !(await hasFocus(target)); presses++) {
    expect(presses).toBeLessThan(40);
    await page.keyboard.press("Tab");
  }
}

test("a queue is edited and decided by keyboard alone, and focus is never lost", async () => {
  const form = {
    limit: { type: "integer", maximum: 1000 },
    tier: { enum: ["basic", "gold"] },
    notify: { type: "boolean" },
    tags: { type: "array", items: { type: "string" } },
  };
  const values = { limit: 500, tier: "basic", notify: false, tags: ["a", "b", "c"] };
  const { page, posts, card, expectState } = await open({
    proposals: [call("Limit change", values, form, { risk: "critical" }), call("Freeze", {}, {})],
  });
  const { keyboard } = page;
  const [first, second] = [card("Limit change"), card("Freeze")];
  const field = (name: string) => first.getByLabel(name, { exact: true });
  const use = async (area: Locator, name: string) => {
    await tabTo(page, area.getByRole("button", { name }));
    await keyboard.press("Enter");
  };

  await tabTo(page, field("Limit"));
  await keyboard.type("5000\n");
  await keyboard.press("Escape");
  await tabTo(page, field("Tier"));
  await keyboard.press("ArrowDown");
  await tabTo(page, field("Notify"));
  await keyboard.press("Space");
  await use(first, "Move Tags 1 down");
  // Focus stays on the button of the item that moved.
  await keyboard.press("Enter");
  await use(first, "Add item to Tags");
  await keyboard.type("d");
  await use(first, "Approve");
  expect(await hasFocus(field("Limit"))).toBe(true);
  await keyboard.press("Control+a");
  await keyboard.type("800");
  await tabTo(page, field("Type approve to confirm"));
  await keyboard.type("approve\n");
  expect(posts).toEqual([]);
  await use(first, "Approve");
  await expectState("Limit change", "completed");
  expect(await hasFocus(first)).toBe(true);

  await use(second, "Add a reason");
  await keyboard.type("Not today");
  await use(second, "Reject");
  await expectState("Freeze", "completed");
  expect(await hasFocus(second)).toBe(true);
  expect(posts).toMatchObject([
    { arguments: { limit: 800, tier: "gold", notify: true, tags: ["b", "c", "a", "d"] } },
    { action: "reject", reason: "Not today" },
  ]);
});

test("focus stays in a card that expires under it", async () => {
  const expiresAt = new Date(Date.now() + 6000).toISOString();
  const { page, card, expectState } = await open({
    proposals: [call("Soon", { note: "a" }, { note: { type: "string" } }, { expiresAt })],
  });
  await page.getByLabel("Note", { exact: true }).focus();
  await expectState("Soon", "expired");
  expect(await hasFocus(card("Soon"))).toBe(true);
});

test.each(["mouse", "touch"])(
  "a double press by %s decides one card, not its successor",
  async (by) => {
    const { page, posts, expectState } = await open({
      proposals: [call("One", {}, {}), call("Two", {}, {})],
      layout: "one at a time",
      hasTouch: by === "touch",
    });
    const { x, y } = (await page.getByRole("button", { name: "Approve" }).boundingBox())!;
    if (by === "mouse") await page.mouse.dblclick(x + 9, y + 9, { delay: 40 });
    else await Promise.all([1, 2].map(() => page.touchscreen.tap(x + 9, y + 9)));
    await expect.poll(() => posts).toHaveLength(1);
    await expectState("Two", "pending");
  },
);

test("a half-typed date blocks approval, a date does not shift, and the wheel does nothing", async () => {
  const form = { on: { type: ["string", "null"], format: "date" }, n: { type: "number" } };
  const { page, posts, press, expectState } = await open({
    proposals: [call("Due", { on: "2027-01-01", n: 5 }, form)],
    timezoneId: "Pacific/Honolulu",
    locale: "en-US",
  });
  await page.getByLabel("N", { exact: true }).click();
  await page.mouse.wheel(0, 300);
  const date = page.getByLabel("On", { exact: true });
  await date.focus();
  await page.keyboard.press("Backspace");
  await press("Due", "Approve");
  expect(await date.getAttribute("aria-invalid")).toBe("true");
  await page.keyboard.type("03");
  await press("Due", "Approve");
  await expectState("Due", "completed");
  expect(posts).toMatchObject([{ arguments: { on: "2027-03-01", n: 5 } }]);
});

test("the page follows an item that is moved down a long list", async () => {
  const tags = Array.from({ length: 30 }, (_, at) => `tag ${at}`);
  const proposals = [
    call("List", { tags }, { tags: { type: "array", items: { type: "string" } } }),
  ];
  const { page } = await open({ proposals, viewport: { width: 360, height: 700 } });
  await page.getByRole("button", { name: "Move Tags 1 down" }).focus();
  for (let moves = 0; moves < 27; moves++) await page.keyboard.press("Enter");

  const moved = page.getByRole("button", { name: "Move Tags 28 down" });
  expect(await hasFocus(moved)).toBe(true);
  expect(await page.getByRole("textbox", { name: "Tags 28" }).first().inputValue()).toBe("tag 0");
  await expect.poll(async () => (await moved.boundingBox())!.y).toBeLessThan(700);
});

test("focus keeps its place when a search or a fold would take its control away", async () => {
  const letters = { type: "array", items: { enum: "abcdefghijklmnop".split("") } };
  const proposals = [call("Places", { letters: ["a"] }, { letters, note: { type: "string" } })];
  const { page } = await open({ proposals });
  const first = page.getByRole("checkbox", { name: "a", exact: true });
  const note = page.getByRole("textbox", { name: "Note" });

  await page.getByRole("searchbox").fill("p");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  expect(await first.isChecked()).toBe(false);
  expect(await hasFocus(first)).toBe(true);

  await page.getByRole("button", { name: "Show 1 optional field" }).click();
  await note.fill("Soon");
  await page.getByRole("button", { name: "Hide optional fields" }).press("Enter");
  expect(await hasFocus(note)).toBe(true);
});
