import type { Row } from "../../core/form/draft/row.js";
import type { Wording } from "../wording/wording.js";

/** An absent key, `null` and empty text all leave a control blank. This tells them apart. */
export function placeholderFor({ value, node }: Row, { t }: Wording): string | undefined {
  if (value === undefined) return t(node.required ? "required" : "notSet");
  return value === null ? t("noValue") : value === "" ? t("emptyText") : undefined;
}
