import type { ReactElement } from "react";
import type { FieldKind, UnionShape } from "../../core/form/fields/field.js";
import { markedText } from "../../core/form/typing/disguise.js";
import { keyAsWords } from "../../core/form/typing/words.js";
import { useCard } from "../parts/card-context.js";
import type { MessageName, Wording } from "../wording/wording.js";
import type { BuiltInProps } from "./control.js";

const KIND_NAMES: Record<FieldKind, MessageName> = {
  text: "variantText",
  number: "variantNumber",
  boolean: "variantBoolean",
  date: "variantDate",
  time: "variantTime",
  "date-time": "variantDateTime",
  choice: "variantChoice",
  choices: "variantList",
  list: "variantList",
  object: "variantObject",
  union: "variantJson",
  json: "variantJson",
  unsupported: "variantJson",
};

/** A name for each variant. An untitled object goes by the keys that only it has. */
function variantNames({ variants }: UnionShape, { t }: Wording): string[] {
  const keyUses = new Map<string, number>();
  const keysOf = variants.map(({ field }) =>
    field.kind === "object" ? [...field.properties.keys()] : [],
  );
  for (const key of keysOf.flat()) keyUses.set(key, (keyUses.get(key) ?? 0) + 1);
  const names = variants.map(({ title, field }, at) => {
    const own = keysOf[at]?.filter((key) => keyUses.get(key) === 1).slice(0, 2) ?? [];
    const byFormat = field.kind === "text" && field.format ? keyAsWords(field.format) : "";
    return title ?? (own.map(keyAsWords).join(", ") || byFormat || t(KIND_NAMES[field.kind]));
  });
  return names.map((name, at) => {
    const isRepeated = names.indexOf(name) !== names.lastIndexOf(name);
    return markedText(isRepeated ? t("itemLabel", { label: name, number: at + 1 }) : name);
  });
}

/** The label of the property that the picker stands for, or else "Type". */
export function pickerLabel({ variants, tagKey }: UnionShape, { t }: Wording): string {
  if (tagKey === undefined) return t("variantPicker");
  const titles = variants.map(
    ({ field }) => field.kind === "object" && field.properties.get(tagKey)?.().title,
  );
  const [title] = titles;
  return markedText(title && titles.every((one) => one === title) ? title : keyAsWords(tagKey));
}

export function VariantPicker({ row, inputProps }: Omit<BuiltInProps, "label">): ReactElement {
  const { editor, words } = useCard();
  const { variant = -1, node } = row;
  return (
    <select
      {...inputProps}
      className="ack-input"
      data-note={variant < 0 ? "" : undefined}
      value={variant}
      onChange={(event) => editor.pickVariant(row, Number(event.target.value))}
    >
      {(variant < 0 || (node.original == null && !node.required)) && (
        <option value={-1}>{words.t(row.value === null ? "noValue" : "notSet")}</option>
      )}
      {variantNames(node.field as UnionShape, words).map((name, at) => (
        <option key={at} value={at} dir="auto">
          {name}
        </option>
      ))}
    </select>
  );
}
