import type { Verdict } from "../../src/core/index.js";

interface Case {
  file: string;
  data: unknown;
  verdict: Verdict;
}

/** Why the kit means to differ from the suite in this case, if it does. */
export function excuseFor({ file, data, verdict }: Case): string | undefined {
  if (verdict.ok) {
    const isLocalTime = file.endsWith("time.json") && /\d:\d\d:\d\d(\.\d+)?$/.test(String(data));
    return isLocalTime ? "A time with no offset, as Java writes it, is valid here." : undefined;
  }
  const all = (test: (error: (typeof verdict.errors)[number]) => boolean) =>
    verdict.errors.every(test);
  if (all(({ code, path }) => code === "not-editable" && path.length > 1)) {
    return "It adds a key that the form does not show, so no person could have sent it.";
  }
  if (file.endsWith("/format.json") && all(({ code }) => code === "format")) {
    return "The suite takes `format` as a note by default. The kit enforces it.";
  }
  if (file.endsWith("vocabulary.json")) {
    return "A remote metaschema turns the rules off. The kit fetches nothing, and keeps them on.";
  }
  return undefined;
}
