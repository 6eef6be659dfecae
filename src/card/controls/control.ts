import type { Row } from "../../core/form/draft/row.js";
import type { ControlProps } from "../options.js";

export interface BuiltInProps {
  row: Row;
  /** As plain text, for accessible names. */
  label: string;
  inputProps: ControlProps["inputProps"];
}
