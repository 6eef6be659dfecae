import type { Node } from "../form/draft/node.js";
import { proposedRow } from "../form/draft/resolve.js";
import type { Sheet } from "../form/draft/review.js";
import { walkRows } from "../form/draft/row.js";
import type { Diagnostic } from "./diagnostic.js";

export function skipsRule({ field, locked }: Node): boolean {
  return !locked && field.schemas.some((schema) => schema.reachesSkipped);
}

/** What fell back in each row, and which rules are left to the server. */
export function rowDiagnostics({ nodes, form }: Sheet): Diagnostic[] {
  const found: Diagnostic[] = [];
  for (const top of nodes) {
    const formPath = ["form", "properties", ...top.origin];
    const about = (text: string): string => `"${top.label}": ${text}`;
    let fault = top.field.schemas.find((schema) => schema.reachedFault)?.reachedFault;
    for (const { node } of walkRows([proposedRow(top)])) {
      if (!node.fallback) continue;
      const { code, reason } = node.fallback;
      const isAboutForm = code === "field-unsupported";
      // One faulty schema is one fault, however many list items it describes.
      if (isAboutForm && found.at(-1)?.message === about(reason)) continue;
      if (isAboutForm) fault = undefined;
      const path = isAboutForm ? formPath : ["arguments", ...node.origin];
      found.push({ code, path, message: about(reason) });
    }
    // The fault is in a part that has no value yet.
    if (fault && !top.locked) {
      found.push({ code: "field-unsupported", path: formPath, message: about(fault) });
    }
    if (skipsRule(top)) {
      const message = about("A pattern cannot be run safely in JavaScript.");
      found.push({ code: "rule-skipped", path: formPath, message });
    }
  }
  if (form?.crossRuleFault !== undefined || form?.skipsCrossRule) {
    const reason = form.crossRuleFault ?? "Its pattern cannot be run safely in JavaScript.";
    const message = `A rule across fields is not checked. ${reason}`;
    found.push({ code: "rule-skipped", path: ["form"], message });
  }
  return found;
}
