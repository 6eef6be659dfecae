import type { ReactElement } from "react";
import type { Row } from "../../core/form/draft/row.js";
import type { ControlProps } from "../options.js";
import type { CardTools } from "../parts/card-context.js";

export interface BuiltInProps {
  row: Row;
  /** As plain text, for accessible names. */
  label: string;
  inputProps: ControlProps["inputProps"];
}

/** A plain function, because a component would cost React memory and time in every row. */
export type BuiltIn = (props: BuiltInProps, card: CardTools) => ReactElement;
