import { cleanup, fireEvent, render } from "@testing-library/react";
import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { ApprovalCard, ApprovalProvider, useApproval, type Approval } from "approval-card-kit";
import { serializeDecision, verifyDecision, writeJson } from "approval-card-kit/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { runs, SECRET, soundProposal } from "./arbitraries.js";

const TYPED = ["", "abc", "x", "7", "101", "0.5", "1,5", "b@example.com", '"q"', "[1]", "null"];
const MOMENTS = ["", "2027-03-04", "2027-03-04T10:15"];
/** These are about text that is no value, so there are no arguments to put to the server. */
const UNSENDABLE = /^(number|date|json|key[ET])/;

const ajv = addFormats(new Ajv2020({ strict: false, ownProperties: true }));
const gestures = fc.array(fc.tuple(fc.nat(), fc.nat()), { minLength: 1, maxLength: 10 });

/** Does something to one of the card's controls, short of deciding. */
function poke(root: Element, which: number, how: number) {
  const targets = root.querySelectorAll<HTMLInputElement | HTMLSelectElement>(
    ".ack-rows :is(input, textarea, select, button)",
  );
  const target = targets[which % targets.length];
  if (!target) return;
  if (target.type === "button" || target.type === "checkbox") return void fireEvent.click(target);
  const options = "options" in target ? [...target.options].map(({ value }) => value) : undefined;
  const values = options ?? (target.type.startsWith("date") ? MOMENTS : TYPED);
  fireEvent.change(target, { target: { value: values[how % values.length] } });
}

function edit(proposal: object, steps: [number, number][]) {
  cleanup();
  const sent: string[] = [];
  const seen: Approval[] = [];
  function Probe() {
    seen.push(useApproval({ proposal }));
    return null;
  }
  const { container } = render(
    <ApprovalProvider onDecision={(decision) => void sent.push(serializeDecision(decision))}>
      <ApprovalCard proposal={proposal} />
      <Probe />
    </ApprovalProvider>,
  );
  for (const [which, how] of steps) {
    poke(container, which, how);
    expect(container.innerHTML).not.toContain(SECRET);
  }
  const { rows, errors } = seen.at(-1)!;
  fireEvent.click(container.querySelector('[data-action="approve"]')!);
  return { container, rows, errors, decision: sent[0], receipt: seen.at(-1)! };
}

function holdsTypingIssue(row: Approval["rows"][number]): boolean {
  const isEmptied = row.issue?.code === "required" && row.changed;
  return isEmptied || UNSENDABLE.test(row.issue?.code ?? "") || row.children.some(holdsTypingIssue);
}

test("the server accepts what the card sends, and refuses what it blocks", () => {
  const outcomes = { sent: 0, blocked: 0 };
  fc.assert(
    fc.property(soundProposal, gestures, (proposal, steps) => {
      const { container, rows, errors, decision, receipt } = edit(proposal, steps);
      expect(container.innerHTML).not.toContain(SECRET);
      const values = { ...proposal.arguments };
      for (const { node, value } of rows) values[node.origin[0]!] = value;

      if (decision) {
        outcomes.sent++;
        const approved = JSON.parse(decision).arguments;
        expect(approved).toEqual(JSON.parse(writeJson(values)));
        expect(verifyDecision(proposal, decision)).toEqual({ ok: true, arguments: approved });
        const isValid = ajv.compile(structuredClone(proposal.form));
        if (isValid(proposal.arguments)) expect(isValid(approved) || isValid.errors).toBe(true);
        expect(receipt.rows.map(({ value }) => value)).toEqual(rows.map(({ value }) => value));
        return;
      }
      expect(errors).not.toEqual([]);
      expect(container.querySelector('[aria-invalid="true"], [data-invalid]')).toHaveFocus();
      if (rows.some(holdsTypingIssue)) return;
      outcomes.blocked++;
      const forced = writeJson({ ...proposal, action: "approve", arguments: values });
      expect(verifyDecision(proposal, forced).ok).toBe(false);
    }),
    runs(200),
  );
  expect(Math.min(outcomes.sent, outcomes.blocked)).toBeGreaterThan(10);
}, 600_000);
