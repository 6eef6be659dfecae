import type { Row } from "../../core/form/draft/row.js";
import type { Wording } from "../wording/wording.js";

/** An absent key, `null` and empty text all leave a control blank. This tells them apart. */
export function placeholderFor({ value }: Row, { t }: Wording): string | undefined {
  if (value === undefined) return t("notSet");
  return value === null ? t("noValue") : value === "" ? t("emptyText") : undefined;
}
