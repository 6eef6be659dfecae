import type { Node } from "../../core/form/draft/node.js";
import type { Issue, IssueCode } from "../../core/form/rules/issue.js";
import { markedText } from "../../core/form/typing/disguise.js";
import { numberMarks } from "../../core/form/typing/typed-number.js";
import { formatNumber } from "./formats.js";
import type { MessageName, Wording } from "./wording.js";

const BY_CODE: Record<Exclude<IssueCode, "server">, MessageName> = {
  required: "errorRequired",
  type: "errorType",
  integer: "errorInteger",
  number: "errorNumber",
  numberAmbiguous: "errorNumberAmbiguous",
  minimum: "errorMinimum",
  maximum: "errorMaximum",
  exclusiveMinimum: "errorExclusiveMinimum",
  exclusiveMaximum: "errorExclusiveMaximum",
  multipleOf: "errorMultipleOf",
  minLength: "errorMinLength",
  maxLength: "errorMaxLength",
  minItems: "errorMinItems",
  maxItems: "errorMaxItems",
  minProperties: "errorMinItems",
  maxProperties: "errorMaxItems",
  uniqueItems: "errorUniqueItems",
  contains: "errorContains",
  pattern: "errorPattern",
  format: "errorPattern",
  dateIncomplete: "errorDate",
  json: "errorJson",
  notAllowed: "errorNotAllowed",
  conflict: "errorConflict",
  keyEmpty: "errorKeyEmpty",
  keyTaken: "errorKeyTaken",
  keyInvalid: "errorKeyInvalid",
  tooComplex: "errorTooComplex",
};

const BY_FORMAT = new Map<string | undefined, MessageName>([
  ["email", "errorEmail"],
  ["uri", "errorUrl"],
  ["url", "errorUrl"],
  ["date", "errorDate"],
  ["time", "errorTime"],
  ["date-time", "errorDateTime"],
]);

/** An issue in the person's words. With no node, it is one that belongs to no row. */
export function issueText(
  { t, locale }: Pick<Wording, "t" | "locale">,
  issue: Issue,
  node?: Node,
): string {
  const { code, limit = 0 } = issue;
  if (code === "server") return markedText(issue.message ?? "");
  if (!node && code === "conflict") return t("errorLoose");
  const kind = node?.field.kind;
  const isPicked =
    kind === "choice" || kind === "choices" || kind === "boolean" || kind === "union";
  if (code === "required" && isPicked) return t("errorChoose");
  // A pattern may ask for more than its format, so only a failed format names the format.
  const isUnfilled = code === "dateIncomplete" || code === "required";
  const format = isUnfilled ? kind : code === "format" ? issue.format : undefined;
  const { decimal } = numberMarks(locale);
  const wantsInteger = node?.field.kind === "number" && node.field.integer && code === "number";
  return t(BY_FORMAT.get(format) ?? BY_CODE[code], {
    limit: formatNumber(limit, node?.unit, locale),
    count: Number(limit),
    decimal,
    example: wantsInteger ? "1500" : `1500${decimal}25`,
  });
}
