import { readdirSync, readFileSync } from "node:fs";
import { DIAGNOSTIC_CODES } from "approval-card-kit/core";
import { expect, test } from "vitest";
import { REMEDIES } from "../../../src/cli/remedies.js";

const read = (path: string) => readFileSync(path, "utf8");
const sheets = readdirSync("src/styles").filter((name) => name !== "index.css");
const css = sheets.map((name) => read(`src/styles/${name}`).replace(/\/\*[^]*?\*\//g, "")).join("");

/** The text between commas that are outside any brackets. */
function alternatives(list: string) {
  let depth = 0;
  const marked = list.replace(/[(),]/g, (char) => {
    if (char !== ",") depth += char === "(" ? 1 : -1;
    return char === "," && depth === 0 ? "\0" : char;
  });
  return marked.split("\0").map((one) => one.trim());
}

/** Whether only an element of the kit, or one inside it, can match. */
function isInsideKit(selector: string): boolean {
  const list = /^:(?:is|where)\(((?:[^()]|\([^()]*\))+)\)/.exec(selector)?.[1];
  if (list && alternatives(list).every(isInsideKit)) return true;
  let bare = selector;
  while (/\([^()]*\)/.test(bare)) bare = bare.replace(/\([^()]*\)/g, "");
  return bare.includes(".ack-");
}

test("no rule reaches outside the kit", () => {
  const selectors = (css.match(/[^{};]+(?=\{)/g) ?? [])
    .flatMap((prelude) => (prelude.trim().startsWith("@") ? [] : alternatives(prelude)))
    .filter((selector) => !/^(from|to|[\d.]+%)$/.test(selector));
  expect(selectors.length).toBeGreaterThan(100);
  expect(selectors.filter((selector) => !isInsideKit(selector))).toEqual([]);
  expect(["button", ":is(.ack-card, p)", "body:has(.ack-card)"].filter(isInsideKit)).toEqual([]);
});

// With one such rule, Chromium restyles a whole subtree for each element that anyone inserts in it.
test("no rule depends on a sibling that could be any element", () => {
  expect(css.match(/.*[\s>(]\*\s+[+~]\s.*/g)).toBeNull();
});

test("the stylesheet has no global name without the prefix, and loads nothing", () => {
  expect(css).not.toMatch(/@keyframes (?!ack-)|@property|@font-face|url\(/);
});

test("the stylesheet includes every sheet", () => {
  for (const name of sheets) expect(read("src/styles/index.css")).toContain(`"./${name}"`);
});

test("every token is in the docs, and the docs name no other", () => {
  const tokens = (text: string) => [...new Set(text.match(/--ack-[a-z-]+/g))].sort();
  const ofCard = (text: string) => tokens(text).filter((one) => !one.startsWith("--ack-chat-"));
  expect(ofCard(read("docs/theming.md"))).toEqual(ofCard(css));
});

test("the docs give the shadcn map that its story runs", () => {
  expect(read("docs/theming.md")).toContain(read("stories/themes/shadcn.css"));
});

test.each(DIAGNOSTIC_CODES)("the docs give the command's remedy for %s", (code) => {
  const plain = (text: string) => text.replace(/["`]/g, "");
  const row = read("docs/diagnostics.md")
    .split("\n")
    .find((line) => line.startsWith(`| \`${code}\``));
  expect(plain(row ?? "")).toContain(plain(REMEDIES[code]));
});
