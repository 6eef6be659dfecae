import { expect, test } from "vitest";
import { withEagerFunctions } from "../../../scripts/eager-functions.js";

const load = (code: string) =>
  import(/* @vite-ignore */ `data:text/javascript,${encodeURIComponent(withEagerFunctions(code))}`);

test("functions get parentheses, and a directive stays first", () => {
  expect(withEagerFunctions('"use client";var a = () => 1;function b() {}')).toBe(
    '"use client";const b = (function b() {});var a = (() => 1);',
  );
});

test("a module does what it did before", async () => {
  const { result } = await load(`
    // 한글 and 😀 come before the code.
    var early = twice(2);
    function twice(n) { return inner(); function inner() { return n * 2; } }
    function* count() { yield 1; }
    class Box { static of() { return new Box(); } get size() { return 3; } }
    var tools = { early, method() { return this.early; }, get five() { return 5; } };
    var result = [tools.method(), ...count(), Box.of().size, tools.five, (() => ({ early }))(), twice.name];
    export { result };
  `);
  expect(result).toEqual([4, 1, 3, 5, { early: 4 }, "twice"]);
});
