// @vitest-environment node
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { locatedReport } from "../../../src/cli/locate.js";
import { splitPayloads } from "../../../src/cli/payloads.js";
import { jsonText, reportText } from "../../../src/cli/print.js";
import { pathText, reportOn } from "../../../src/cli/report.js";
import { controls, everyday, fallbacks } from "../../../stories/examples.js";

const sound = everyday.galleryUpload.proposal;
const good = JSON.stringify(sound);
const pretty = JSON.stringify(sound, null, 2);
const bad = JSON.stringify(fallbacks.formMismatch.proposal);

describe("the command", () => {
  const folder = mkdtempSync(join(tmpdir(), "check-"));
  afterAll(() => rmSync(folder, { recursive: true }));

  function file(name: string, content: string | Uint8Array) {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  }

  function run(args: string[], input = "") {
    const command = ["--import", "tsx", "src/cli/main.ts", ...args];
    return spawnSync(process.execPath, command, { input, encoding: "utf8" });
  }

  test("prints the mode and the rows of a sound payload, and no value", () => {
    const { status, stdout } = run(["check"], good);
    expect(status).toBe(0);
    expect(stdout).toContain("ok stdin:1  editable  uploadCollectionToHub (ap-gallery)");
    expect(stdout).toMatch(/editable +hubId +"Upload to"/);
    expect(stdout).toMatch(/hidden +collectionId/);
    expect(stdout).not.toMatch(/col-8841|hub-17|Harbour/);
  });

  test("exits 1 on a fallback, with its line, path and remedy", () => {
    const saved = file("notepad.jsonl", `\uFEFF${good}\r\n\r\n${bad}\r\n`);
    const { status, stdout } = run(["check", "--quiet", saved]);
    expect(status).toBe(1);
    expect(stdout).toContain(`FAIL ${saved}:3  read-only`);
    expect(stdout).toMatch(
      /form-mismatch at form.properties.hubId\n.+\n +Remedy: Use the same key/,
    );
    expect(stdout).not.toContain(`${saved}:1`);
    expect(stdout).toContain("2 payloads (1 editable, 1 read-only), 1 with a fallback");
  });

  test("--json covers files and standard input, and places a syntax error", () => {
    const broken = file("broken.json", pretty.replace('"tool":', '"tool"'));
    const { status, stdout } = run(["check", "--json", broken, "-"], good);
    const { payloads, ...rest } = JSON.parse(stdout);
    expect([status, rest]).toEqual([1, { ok: false, checked: 2, errors: [] }]);
    expect(payloads[0].diagnostics[0].message).toContain("at line 4, column 10");
    expect(payloads[1]).toMatchObject({ file: "stdin", mode: "editable", diagnostics: [] });
  });

  test("exits 2 on files that it cannot read, and still checks the others", () => {
    const wide = file("utf16.json", Buffer.from(`\uFEFF${good}`, "utf16le"));
    const empty = mkdtempSync(join(folder, "empty-"));
    const files = [join(folder, "absent.json"), empty, wide, file("good.json", good)];
    const { status, stdout, stderr } = run(["check", ...files]);
    expect(status).toBe(2);
    expect(stderr).toMatch(/no such file[^]+is a folder[^]+not UTF-8/);
    expect(stdout).toContain("1 payload (1 editable)");
  });

  test("checks the JSON files in a folder, at any depth and once each", () => {
    mkdirSync(join(folder, "built/cards"), { recursive: true });
    const files = [file("built/a.json", good), file("built/cards/b.JSONL", bad)];
    file("built/notes.txt", "Not a payload");
    const { status, stdout } = run(["check", "--json", join(folder, "built"), files[0]!]);
    expect(status).toBe(1);
    expect(JSON.parse(stdout).payloads.map((one: { file: string }) => one.file)).toEqual(files);
  });

  test.each([
    [[], "No command"],
    [["verify"], '"verify" is not a command'],
    [["check", "--strict"], "--strict"],
  ])("exits 2 on the call %j", (args, cause) => {
    const { status, stdout, stderr } = run(args);
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toContain(cause);
  });

  test("does not pass empty input", () => {
    expect(run(["check"])).toMatchObject({ status: 1, stdout: expect.stringContaining("empty") });
  });

  test("--help gives the usage", () => {
    const usage = expect.stringContaining("Usage: approval-card-kit check");
    expect(run(["check", "--help"])).toMatchObject({ status: 0, stdout: usage });
  });
});

describe("a file is cut into payloads", () => {
  const modes = (text: string) =>
    splitPayloads(text).map((one) => `${one.line} ${reportOn(one.text).mode}`);
  const height = pretty.split("\n").length;

  test.each([
    ["one object", `\n\n${pretty}\n`, ["3 editable"]],
    ["an array", `[\n${good},\n${bad}\n]`, ["2 editable", "3 read-only"]],
    ["objects in a row", `${pretty}\n${pretty}`, ["1 editable", `${height + 1} editable`]],
    ["lines that end in CR", `${good}\r${bad}\r`, ["1 editable", "2 read-only"]],
    ["a line cut short", `${good.slice(0, 50)}\n${good}`, ["1 invalid", "2 editable"]],
    [
      "a line of log text",
      `${good}\nINFO sent it\n${good}`,
      ["1 editable", "2 invalid", "3 editable"],
    ],
    ["a log line first", `[main] INFO start\n${good}`, ["1 invalid", "2 editable"]],
    ["an object cut short", pretty.slice(0, -1), ["1 invalid"]],
    ["an array cut short", `[\n${good},\n${good}\n`, ["1 invalid"]],
    ["an object with a comma after it", `${good},`, ["1 invalid"]],
    ["an empty array", "[]", ["1 invalid"]],
    ["an array of other things", '[1, "a, }", null]', ["1 invalid", "1 invalid", "1 invalid"]],
  ])("%s", (_, text, expected) => {
    expect(modes(text)).toEqual(expected);
  });

  test("with long numbers and repeated keys as they were written", () => {
    const repeated = good.replace("{", '{"tool":"other",');
    const texts = [controls.numbers.proposal, repeated];
    expect(splitPayloads(`[${texts.join()}]`).map(({ text }) => text)).toEqual(texts);
  });
});

test.each([
  ["NaN", '{\n  "a": NaN\n}', "line 2, column 8"],
  ["a bare word after a repeated key", '{"a": 1, "a": 2,\n "pin": s3cret}', "line 2, column 9"],
  ["a comma that ends a list", '{\r\n"a": [1,]}', "line 2, column 9"],
  ["a comment", `// saved\n${pretty}`, "line 1, column 1"],
])("a syntax error is placed, and not quoted: %s", (_, text, place) => {
  const [diagnostic] = locatedReport(splitPayloads(text)[0]!).diagnostics;
  expect(diagnostic!.message).toBe(
    `The proposal cannot be read. It is not valid JSON at ${place}.`,
  );
});

describe("the rows", () => {
  const rows = (payload: unknown) =>
    reportOn(payload).rows.map(({ access, path, label }) => {
      return `${access} ${path ? pathText(path) : label}`;
    });

  test("name a nested key that the form forgot", () => {
    expect(rows(controls.object.proposal)).toContain("hidden address.geocodeId");
  });

  test("list the items of a list once, and tell a hidden key from a forgotten one", () => {
    const { proposal } = controls.listOfObjects;
    const tiers = [1, 2].map((id) => ({ id, upTo: id, fee: id, cap: id }));
    const payload = { ...proposal, arguments: { tiers }, hidden: [["tiers", "*", "id"]] };
    expect(reportOn(payload).rows).toMatchObject([
      { access: "editable", path: ["tiers", "*", "upTo"] },
      { access: "editable", path: ["tiers", "*", "fee"] },
      { access: "hidden", path: ["tiers", "*", "id"], note: 'listed in "hidden"' },
      { access: "hidden", path: ["tiers", "*", "cap"], note: "its schema does not list it" },
    ]);
  });

  test("keep a looked-up name apart from its hidden id", () => {
    expect(rows({ ...sound, hidden: ["hubId"] })).toEqual(
      expect.arrayContaining(["display-only Upload to", "hidden hubId"]),
    );
  });

  test.each([
    [5000, { type: "integer", maximum: 100 }, "opens with an error: maximum"],
    [null, { type: "string" }, "opens with an error: required"],
    [
      ["a"],
      { type: "array", items: { type: "string" }, minItems: 2 },
      "opens with an error: minItems",
    ],
    [5000, { type: "integer", maximum: 100, readOnly: true }, "read-only"],
    [[2031, 3, 14], { type: "string", format: "date" }, "value-mismatch"],
  ])("say what is wrong with %j under %j", (value, schema, note) => {
    const form = { properties: { value: schema }, required: ["value"] };
    expect(reportOn({ ...sound, fields: [], arguments: { value }, form }).rows[0]?.note).toBe(note);
  });

  test("count a masked or fallen-back row as display-only", () => {
    expect(rows(controls.secrets.proposal)).toEqual(["display-only account", "editable apiKey"]);
    expect(rows(fallbacks.valueMismatch.proposal)).toContain("display-only hubId");
  });
});

test("text from a payload cannot steer the terminal or forge a line", () => {
  const text = "a\u001b[2J\u009b\u202e\nok forged";
  const payload = { ...sound, tool: text, arguments: { [text]: 1 }, fields: [{ label: text }] };
  const report = { file: text, line: 1, ...reportOn(payload) };
  for (const output of [reportText(report), jsonText(report)]) {
    expect(output).not.toMatch(/(?!\n)[\p{Cc}\p{Cf}]|^ok forged/mu);
  }
  expect(JSON.parse(jsonText(report)).tool).toBe(text);
});
