// @vitest-environment node
import { readdirSync, readFileSync } from "node:fs";
import addFormats from "ajv-formats";
import { Ajv2020 } from "ajv/dist/2020.js";
import { parseProposal } from "approval-card-kit/core";
import { expect, test } from "vitest";
import { proposalSchema } from "../../../scripts/proposal-schema.js";
import { content, everyday } from "../../../stories/examples.js";

const read = (path: string) => JSON.parse(readFileSync(path, "utf8"));
const published = read("public/proposal.schema.json");
const isValid = addFormats(new Ajv2020({ allowUnionTypes: true })).compile(published);
const sound = everyday.galleryUpload.proposal;

test("the published schema is current: `npm run schema` writes it", () => {
  expect(published).toEqual(proposalSchema());
});

test("the published samples are current: `npm run schema` writes them", () => {
  const samples = readdirSync("public/samples").map((file) => read(`public/samples/${file}`));
  const proposals = Object.values(everyday).map(({ proposal }) => proposal);
  expect(new Set(samples)).toEqual(new Set(proposals));
});

test.each(Object.entries({ ...everyday, ...content }))("it accepts %s", (_, { proposal }) => {
  expect(isValid(JSON.parse(JSON.stringify(proposal)))).toBe(true);
});

const VALUES = [
  undefined,
  null,
  "",
  " ",
  "text",
  7,
  true,
  {},
  [],
  [[]],
  ["approve"],
  [["cards", "*", 0]],
  [{ label: "Card" }],
  [{ label: "Card", name: null, unit: null, mask: null, value: null, previous: null }],
  [{ label: "Card", value: "41111111", mask: "LAST4" }],
  [{ label: "Card", mask: "first4" }],
  [{ value: 1 }],
  "MAKER_CHECKER",
  "draft",
  "input.required",
  "link.required",
  "2031-03-14T10:42:00+09:00",
  "2031-03-14T10:42:00",
];

// `url` counts only in a link, and what is inside `arguments` is for the form to judge.
test.each(Object.keys(published.properties).filter((key) => key !== "url"))(
  "it agrees with parseProposal on every kind of value for %s",
  (key) => {
    for (const value of VALUES) {
      const payload = JSON.parse(JSON.stringify({ ...sound, [key]: value }));
      const faults = parseProposal(payload).diagnostics.filter(({ code }) =>
        ["proposal-invalid", "key-ignored", "form-invalid"].includes(code),
      );
      expect(isValid(payload), JSON.stringify(value)).toBe(faults.length === 0);
    }
  },
);

test.each([
  ["https://example.com/a", true],
  ["javascript:alert(1)", false],
  [null, false],
])("a link to %s", (url, isSound) => {
  const payload = { ...content.link.proposal, url };
  expect([isValid(payload), parseProposal(payload).mode !== "invalid"]).toEqual([isSound, isSound]);
});
