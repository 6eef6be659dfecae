import type { ReactElement } from "react";
import type { Field, FieldKind } from "../../core/form/fields/field.js";
import { toPlain } from "../../core/json/spelling.js";
import type { Components, Control } from "../options.js";
import type { CardTools } from "../parts/card-context.js";
import { booleanControl } from "./boolean-control.js";
import { choiceControl } from "./choice-control.js";
import { choicesControl } from "./choices-control.js";
import type { BuiltIn, BuiltInProps } from "./control.js";
import { jsonControl } from "./json-control.js";
import { isVeryLong, LongText } from "./long-text.js";
import { momentControl } from "./moment-control.js";
import { numberControl } from "./number-control.js";
import { SecretControl } from "./secret-control.js";
import { textControl } from "./text-control.js";

const BUILT_IN: Partial<Record<FieldKind, BuiltIn>> = {
  text: textControl,
  number: numberControl,
  boolean: booleanControl,
  choice: choiceControl,
  choices: choicesControl,
  date: momentControl,
  time: momentControl,
  "date-time": momentControl,
};

export function hostControl(components: Components | undefined, field: Field): Control | undefined {
  // The names come from a server, and "constructor" is no control.
  const own = (
    table: Partial<Record<string, Control>> | undefined,
    name?: string,
  ): Control | undefined =>
    table && name !== undefined && Object.hasOwn(table, name) ? table[name] : undefined;
  if (!components) return undefined;
  const { widgets, formats, kinds } = components;
  return own(widgets, field.widget) ?? own(formats, field.format) ?? own(kinds, field.kind);
}

/** The control for a row: the host's own if it has one, behind a mask if the value is secret. */
export function fieldControl(props: BuiltInProps, card: CardTools): ReactElement {
  const { field, secret } = props.row.node;
  const Custom = hostControl(card.components, field);
  const control = Custom ? customControl(Custom, props, card) : builtInControl(props, card);
  return secret ? <SecretControl {...props}>{control}</SecretControl> : control;
}

function builtInControl(props: BuiltInProps, card: CardTools): ReactElement {
  const { node } = props.row;
  const draw = (): ReactElement => (BUILT_IN[node.field.kind] ?? jsonControl)(props, card);
  return isVeryLong(node) ? <LongText {...props} draw={draw} /> : draw();
}

function customControl(
  Custom: Control,
  { row, label, inputProps }: BuiltInProps,
  { editor }: CardTools,
): ReactElement {
  const { field, origin } = row.node;
  const isEmptied =
    row.edit?.kind === "emptied" || (row.edit?.kind === "text" && row.edit.text === "");
  return (
    <Custom
      inputProps={inputProps}
      label={label}
      // An emptied control that may not be empty keeps its proposed value, but must look empty.
      value={row.value === undefined || (isEmptied && row.issue) ? undefined : toPlain(row.value)}
      onChange={(value) => editor.setValue(row, value)}
      path={origin}
      kind={field.kind}
      format={field.format}
      widget={field.widget}
      choices={"choices" in field ? field.choices : undefined}
    />
  );
}
