import { writeJson } from "approval-card-kit/core";
import { tryReadJson } from "../../src/core/json/read.js";
import { isObject } from "../../src/core/json/value.js";
import { breakages, type BreakageName } from "../examples/breakages.js";
import { content, controls, everyday } from "../examples.js";

/** The sound payloads that the lab can start from. */
export const starts = { ...everyday, ...controls, question: content.question, link: content.link };
export type StartName = keyof typeof starts;

/** For each breakage that has something to break in a payload, a way to get the broken text. */
export function brokenForms(text: string): Partial<Record<BreakageName, () => string>> {
  const payload = tryReadJson(text);
  if (!isObject(payload)) return {};
  const forms = Object.entries(breakages).flatMap(([name, breakage]) => {
    const broken = breakage.apply(payload);
    return broken ? [[name, () => writeJson(broken, "  ")]] : [];
  });
  return Object.fromEntries(forms);
}
