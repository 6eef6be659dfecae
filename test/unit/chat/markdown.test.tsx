import { screen } from "@testing-library/react";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { extendBlocks, NO_BLOCKS } from "../../../src/chat/markdown/blocks.js";
import { run, say } from "./events.js";
import { log, send, showChat } from "./widget.js";

async function reply(text: string, props: object = {}) {
  showChat([run(say(text))], props);
  await send("Go");
  return log().querySelector<HTMLElement>(".ack-chat-markdown")!;
}

describe("a reply", () => {
  it("has lists, tables, code and emphasis", async () => {
    const text =
      "# Title\n\n3. three\n4. four\n   - [x] in\n\n| A | B |\n|---|--:|\n| 1<br>2 | R&amp;D |\n\n```js\na < b && c\n```\n\n**「承認」**を";
    const root = await reply(text);
    expect(screen.getByRole("heading", { name: "Title", level: 3 })).toBeVisible();
    expect(root.querySelector("ol[start='3'] ul li")).toHaveTextContent("☑ in");
    expect(screen.getAllByRole("cell").map(({ innerHTML }) => innerHTML)).toEqual([
      "1<br>2",
      "R&amp;D",
    ]);
    expect(root.querySelector("pre")).toHaveTextContent("a < b && c");
    expect(root.querySelector("strong")).toHaveTextContent("「承認」");
  });

  it("shows HTML as text", async () => {
    const root = await reply(
      '<script>alert(1)</script>\n\nA <img src=x onerror=alert(1)> <a href="/x">b</a>',
    );
    expect(root.querySelector("script, img, a")).toBeNull();
    expect(root).toHaveTextContent("<script>alert(1)</script>A <img src=x onerror=alert(1)>");
  });

  it("links only to safe schemes", async () => {
    const bad = [
      "javascript:alert(1)",
      "JaVa\tScript:alert(1)",
      " javascript:x",
      "data:text/html,x",
      "vbscript:x",
      "file:///x",
      "blob:https://a.example/1",
    ];
    const good = ["https://a.example/?x=1&y=2", "mailto:a@example.com", "tel:+123", "/cards"];
    await reply([...bad, ...good].map((href) => `[x](<${href}>)`).join(" "));
    const links = screen.getAllByRole("link");
    expect(links.map((link) => link.getAttribute("href"))).toEqual(good);
    expect(links[0]).toHaveAttribute("rel", "noopener noreferrer");
  });

  const images =
    "![a](https://cdn.example/a.png) ![b](https://cdn.example.evil.example/b.png) ![c](https://cdn.example@evil.example/c.png) ![d](/d.png) ![e](data:image/png,x) ![f][r]\n\n[r]: //evil.example/f.png";
  it("loads no image by default", async () => {
    const root = await reply(images);
    expect(root.querySelector("img")).toBeNull();
    expect(root).toHaveTextContent("Image not loaded: a");
  });

  it("reads entities in an image's description", async () => {
    await reply("![R&amp;D](https://cdn.example/a.png)", { imageOrigins: ["https://cdn.example"] });
    expect(screen.getByRole("img", { name: "R&D" })).toBeVisible();
  });

  it("loads images from an allowed origin alone", async () => {
    await reply(images, { imageOrigins: ["https://cdn.example", "not an origin"] });
    expect(screen.getAllByRole("img").map((one) => one.getAttribute("src"))).toEqual([
      "https://cdn.example/a.png",
    ]);
  });

  it.each([
    ["nested past the lexer's stack", `${"> ".repeat(20_000)}end`],
    ["nested deeply", `${"> ".repeat(300)}end`],
    ["nested in emphasis", `${"*a ".repeat(20_000)}${"a* ".repeat(20_000)}end`],
    ["past the length for Markdown", `${"**a** ".repeat(40_000)}end`],
  ])("that is %s loses no text", async (_, text) => {
    expect((await reply(text)).textContent).toMatch(/end$/);
  });
});

describe("reading a reply piece by piece", () => {
  const lines = [
    "",
    "",
    "text **bold**",
    "# head",
    "===",
    "---",
    "- a",
    "  - b",
    "1. a",
    "2. b",
    "    code",
    "```",
    "> quote",
    "|a|b|",
    "|-|-|",
    "<div>",
    "</div>",
    "[r]: /x",
    "see [r]",
    "\tx",
    " ",
  ];
  const meaning = ({ tokens }: { tokens: { type: string }[] }) =>
    JSON.stringify(
      tokens.filter(({ type }) => type !== "space"),
      (key, value) => (key === "raw" ? undefined : value),
    );

  it("gives the blocks that reading it whole does", () => {
    const texts = fc.tuple(
      fc.array(fc.constantFrom(...lines), { maxLength: 14, size: "max" }),
      fc.constantFrom("\n", "\r\n"),
    );
    fc.assert(
      fc.property(texts, fc.integer({ min: 1, max: 7 }), ([parts, ending], step) => {
        const text = parts.join(ending);
        let blocks = NO_BLOCKS;
        for (let end = 0; end < text.length + step; end += step)
          blocks = extendBlocks(blocks, text.slice(0, end));
        expect(meaning(blocks)).toBe(meaning(extendBlocks(NO_BLOCKS, text)));
      }),
      { numRuns: 1500, seed: 7 },
    );
  });

  it("keeps only the last two blocks open, however long it grows", () => {
    const text = "A paragraph with **bold**.\n\n- one\n- two\n\n```\ncode\n```\n\n".repeat(100);
    let blocks = NO_BLOCKS;
    for (let end = 0; end < text.length; end += 4) {
      blocks = extendBlocks(blocks, text.slice(0, end));
      expect(blocks.tail.length).toBeLessThan(60);
    }
  });
});

describe("an ordinary sentence", () => {
  it.each([
    "1~5일, 10~20만원",
    "4571-****-****-1234",
    "1234****5678****",
    "123-***-456 and 789-***-000",
    "홍*동, 김*수",
    "홍**, 김**",
    "2*3*4",
    "[注意]: この操作は取り消せません",
  ])("keeps every character of %s", async (text) => {
    expect((await reply(text)).textContent).toBe(text);
  });

  it("still has its emphasis and its links", async () => {
    const text = "**4571-****-1234** 홍*동 *now* ~~old~~ **「承認」**を [a][b]\n\n[b]: /help";
    const marked = [...(await reply(text)).querySelectorAll("strong, em, del, a")];
    expect(marked.map((one) => `${one.localName} ${one.textContent}`)).toEqual([
      "strong 4571-****-1234",
      "em now",
      "del old",
      "strong 「承認」",
      "a a",
    ]);
  });

  it("ends a bare address at Japanese punctuation", async () => {
    const text = "詳細はhttps://a.example/案内。次に「https://b.example」を開く";
    expect((await reply(text)).textContent).toBe(text);
    const links = screen.getAllByRole("link").map((link) => link.getAttribute("href"));
    expect(links).toEqual(["https://a.example/案内", "https://b.example"]);
  });

  it("is read in time with thousands of marks that nothing closes", async () => {
    const marks = "(*a._b".repeat(10_000);
    const root = await reply(`${marks}\n\n**next**`);
    expect(root.textContent).toBe(`${marks}next`);
  });

  it("keeps its emphasis after many names with underscores, and in repeated items", async () => {
    const names = Array.from({ length: 70 }, (_, at) => `col_${at}`).join(" * ");
    const rest = " and so on".repeat(30);
    const items = `- *open and **bold**${rest}\n`.repeat(70);
    const root = await reply(`${names}, _one_ and *two*${rest}\n\n${items}`);
    expect([...root.querySelectorAll("em")].map((one) => one.textContent)).toEqual(["one", "two"]);
    expect(root.querySelectorAll("strong")).toHaveLength(70);
  });

  it("cannot ask for millions of empty cells", async () => {
    const text = `${"|a".repeat(1500)}\n${"|-".repeat(1500)}\n${"x\n".repeat(3000)}`;
    expect((await reply(text)).textContent).toBe(text);
  });
});
