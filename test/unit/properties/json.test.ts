import fc from "fast-check";
import { parse, stringify } from "lossless-json";
import { expect, test } from "vitest";
import { readTypedNumber } from "../../../src/core/form/typing/typed-number.js";
import { readJson, tryReadJson } from "../../../src/core/json/read.js";
import { writeJson } from "../../../src/core/json/write.js";
import { runs } from "./arbitraries.js";

const number = fc.stringMatching(/^-?(0|[1-9]\d{0,22})(\.\d{1,22})?([eE][+-]?\d{1,3})?$/);
const string = fc
  .string({
    unit: fc.constantFrom("a", "1", ":", '"', "\\", "{", "]", "-", "\n", "한"),
    maxLength: 4,
  })
  .map((text) => JSON.stringify(text));
const { json } = fc.letrec<{ json: string }>((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(number, string, fc.constantFrom("true", "false", "null")),
    fc.array(tie("json"), { maxLength: 3 }).map((items) => `[${items.join(" ,")}]`),
    fc
      .uniqueArray(fc.tuple(string, tie("json")), { selector: ([key]) => key, maxLength: 3 })
      .map((pairs) => `{${pairs.map((pair) => pair.join(" : ")).join()}}`),
  ),
}));

test("text is read as lossless-json reads it, to the digit", () => {
  fc.assert(
    fc.property(json, (text) => {
      expect(writeJson(readJson(text))).toBe(stringify(parse(text)));
    }),
    runs(2000),
  );
});

test("a key may repeat with the same value only, however either is spelled", () => {
  fc.assert(
    fc.property(json, (text) => {
      expect(writeJson(readJson(`[{"k":${text},"\\u006b":${text}}]`))).toBe(
        `[{"k":${stringify(parse(text))}}]`,
      );
      expect(() => readJson(`[{"k":${text},"\\u006b":[${text}]}]`)).toThrow("repeats");
    }),
    runs(500),
  );
  expect(() => readJson('{"k":9007199254740993,"k":9007199254740992}')).toThrow("repeats");
  expect(writeJson(readJson('{"__proto__":1.0,"__proto__":1}'))).toBe('{"__proto__":1.0}');
});

test("damaged text is refused exactly when JSON.parse refuses it", () => {
  const junk = fc.constantFrom("", '"', "\\", "-", "0", ".", "e", ":", "{", "]");
  fc.assert(
    fc.property(json, fc.nat(), junk, (whole, where, char) => {
      const at = where % whole.length;
      const text = whole.slice(0, at) + char + whole.slice(at + 1);
      try {
        readJson(text);
      } catch (error) {
        if (!/repeats|exponent/.test(String(error))) expect(() => JSON.parse(text)).toThrow();
        return;
      }
      expect(JSON.parse(writeJson(readJson(text)))).toEqual(JSON.parse(text));
    }),
    runs(2000),
  );
});

const locale = fc.constantFrom("en", "en-IN", "de", "de-CH", "fr", "ko", "ja", "bn", "ar-EG", "fa");

test("any typed text gives a JSON number or an error", () => {
  const unit = fc.constantFrom(...Array.from("0159.,' -−+eE٫٬٣৪５x\u202f"));
  fc.assert(
    fc.property(
      fc.oneof(fc.string({ unit }), fc.string({ unit: "binary" })),
      locale,
      (text, tag) => {
        const read = readTypedNumber(text, tag);
        if ("value" in read)
          expect(String(tryReadJson(writeJson(read.value)) as number)).toBe(String(read.value));
        else expect(read.error).toMatch(/^number/);
      },
    ),
    runs(3000),
  );
});

test("a number as its locale prints it is read back", () => {
  fc.assert(
    fc.property(fc.integer({ min: -1e12, max: 1e12 }), locale, (cents, tag) => {
      const read = readTypedNumber((cents / 100).toLocaleString(tag), tag);
      expect(read).toEqual({ value: cents / 100 });
    }),
    runs(2000),
  );
});
