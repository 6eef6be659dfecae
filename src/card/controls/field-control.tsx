import { useMemo, type ComponentType, type ReactElement } from "react";
import type { Field, FieldKind } from "../../core/form/fields/field.js";
import { toPlain } from "../../core/json/spelling.js";
import type { Components, Control } from "../options.js";
import { useCard } from "../parts/card-context.js";
import { BooleanControl } from "./boolean-control.js";
import { ChoiceControl } from "./choice-control.js";
import { ChoicesControl } from "./choices-control.js";
import type { BuiltInProps } from "./control.js";
import { JsonControl } from "./json-control.js";
import { isVeryLong, LongText } from "./long-text.js";
import { MomentControl } from "./moment-control.js";
import { NumberControl } from "./number-control.js";
import { SecretControl } from "./secret-control.js";
import { TextControl } from "./text-control.js";

const BUILT_IN: Partial<Record<FieldKind, ComponentType<BuiltInProps>>> = {
  text: TextControl,
  number: NumberControl,
  boolean: BooleanControl,
  choice: ChoiceControl,
  choices: ChoicesControl,
  date: MomentControl,
  time: MomentControl,
  "date-time": MomentControl,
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
export function FieldControl(props: BuiltInProps): ReactElement {
  const { components, editor } = useCard();
  const { row, label, inputProps } = props;
  const { field, origin, secret } = row.node;
  const Custom = hostControl(components, field);
  const BuiltIn = BUILT_IN[field.kind] ?? JsonControl;
  const isLong = useMemo(() => isVeryLong(row.node), [row.node]);
  const isEmptied =
    row.edit?.kind === "emptied" || (row.edit?.kind === "text" && row.edit.text === "");
  const control = Custom ? (
    // oxlint-disable-next-line react/static-components -- looked up, not made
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
  ) : isLong ? (
    <LongText {...props}>
      <BuiltIn {...props} />
    </LongText>
  ) : (
    <BuiltIn {...props} />
  );
  return secret ? <SecretControl {...props}>{control}</SecretControl> : control;
}
