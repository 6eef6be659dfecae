import type { ReactElement, SyntheticEvent } from "react";
import { readMoment, type MomentKind } from "../../core/form/typing/moment.js";
import type { CardTools } from "../parts/card-context.js";
import { offsetName } from "../wording/formats.js";
import type { BuiltInProps } from "./control.js";

/** A half-filled native input reports no text at all, which would pass for an emptied one. */
const INCOMPLETE = "?";

export function momentControl(
  { row, inputProps }: BuiltInProps,
  { editor, words }: CardTools,
): ReactElement {
  const kind = row.node.field.kind as MomentKind;
  const text = editor.text(row);
  const read = (value: unknown): ReturnType<typeof readMoment> =>
    typeof value === "string" ? readMoment(kind, value) : undefined;
  const moment = read(row.value);
  const hasSeconds = /[1-9]/.test(read(row.node.original)?.seconds ?? "");
  const zone =
    moment && kind !== "date" && (moment.offset ? offsetName(moment.offset) : words.t("noOffset"));
  const zoneId = zone ? `${inputProps.id}-zone` : undefined;

  function update({ currentTarget }: SyntheticEvent<HTMLInputElement>): void {
    const typed = currentTarget.validity.badInput ? INCOMPLETE : currentTarget.value;
    if (typed !== text) editor.setText(row, typed);
  }

  const input = (
    <input
      {...inputProps}
      aria-describedby={
        [zoneId, inputProps["aria-describedby"]].filter(Boolean).join(" ") || undefined
      }
      type={kind === "date-time" ? "datetime-local" : kind}
      className="ack-input"
      step={hasSeconds ? 1 : undefined}
      max={{ date: "9999-12-31", "date-time": "9999-12-31T23:59:59", time: undefined }[kind]}
      value={text === INCOMPLETE ? "" : text}
      onChange={update}
      // Going from empty to half-filled, or back, fires no change event.
      onKeyUp={(event) => event.currentTarget.value === "" && update(event)}
      onBlur={(event) => event.currentTarget.value === "" && update(event)}
      // After Undo, React sees "" before and after, and would leave the half-filled parts.
      ref={(box) => {
        if (box?.validity.badInput && !row.edit && !box.matches(":focus")) box.value = "";
      }}
    />
  );
  if (kind === "date") return input;
  return (
    <div className="ack-inline" data-wraps="">
      {input}
      {zone && (
        <bdi id={zoneId} className="ack-unit">
          {zone}
        </bdi>
      )}
    </div>
  );
}
