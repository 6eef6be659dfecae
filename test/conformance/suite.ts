import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "lossless-json";
import { parseProposal, verifyDecision } from "../../src/core/index.js";
import { excuseFor } from "./excuses.js";

const DRAFT_7 = "http://json-schema.org/draft-07/schema#";
const UNSUPPORTED = new Set(["field-unsupported", "rule-skipped"]);

/** The schema as a property. Its own `$id` keeps `#` pointing at it rather than at the form. */
function asProperty(schema: any, isDraft7: boolean) {
  if (typeof schema !== "object" || !stringify(schema)!.includes('"$ref"')) return schema;
  const { $id = "https://suite.invalid/case", $ref, definitions } = schema;
  // Draft 7 ignores all that stands beside a `$ref`, an `$id` too.
  return isDraft7 && $ref ? { $id, allOf: [{ $ref }], definitions } : { ...schema, $id };
}

/** Runs each case of the JSON Schema Test Suite as an edit to one property. */
export function runSuite(folder: string): string[] {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const failures: string[] = [];
  const excused = new Map<string, string[]>();
  const counts = { agreed: 0, unsupported: 0, excused: 0, wrong: 0 };

  for (const file of files.filter((name) => name.endsWith(".json"))) {
    const isDraft7 = file.startsWith("draft7");
    for (const group of parse(readFileSync(join(folder, file), "utf8")) as any[]) {
      const ids = { approvalId: "case", tool: "suite" };
      const proposal = stringify({
        ...ids,
        proposalType: "approval.required",
        arguments: {},
        form: {
          $schema: isDraft7 ? DRAFT_7 : undefined,
          properties: { value: asProperty(group.schema, isDraft7) },
        },
      });
      const isUnsupported = parseProposal(proposal).diagnostics.some(({ code }) =>
        UNSUPPORTED.has(code),
      );
      for (const { description, data, valid } of group.tests) {
        const name = `${file}: ${group.description}: ${description}`;
        const decision = stringify({ ...ids, action: "approve", arguments: { value: data } });
        const verdict = verifyDecision(proposal, decision);
        const excuse = verdict.ok !== valid && excuseFor({ file, data, verdict });
        if (isUnsupported && (valid || !verdict.ok)) counts.unsupported++;
        else if (verdict.ok === valid) counts.agreed++;
        else if (excuse) {
          counts.excused++;
          excused.set(excuse, [...(excused.get(excuse) ?? []), name]);
        } else {
          counts.wrong++;
          const got = verdict.ok ? "accepted" : `refused (${verdict.errors[0]?.code})`;
          failures.push(`${name}: ${got}`);
        }
      }
    }
  }

  console.log("\nJSON Schema Test Suite through verifyDecision");
  console.log(`  the suite's verdict: ${counts.agreed}`);
  console.log(`  declared unsupported: ${counts.unsupported}`);
  console.log(`  wrong: ${counts.wrong}`);
  console.log(`  excused: ${counts.excused}`);
  for (const [excuse, names] of excused) {
    console.log(`    ${excuse} (${names.length})`);
    for (const name of names) console.log(`      ${name}`);
  }
  return failures;
}
