import { useState, type ReactElement, type ReactNode } from "react";
import { useCard } from "../parts/card-context.js";
import { DOTS } from "../wording/value-text.js";
import type { BuiltInProps } from "./control.js";
import { placeholderFor } from "./placeholder.js";

/** Keeps a secret out of the page until it is revealed. Typing into the mask replaces it. */
export function SecretControl({
  row,
  label,
  inputProps,
  children,
}: BuiltInProps & { children: ReactNode }): ReactElement {
  const { editor, words } = useCard();
  const [isRevealed, setRevealed] = useState(false);
  const { kind } = row.node.field;
  const typed = row.edit?.kind === "text" ? row.edit.text : "";
  return (
    <div className="ack-inline">
      {isRevealed ? (
        <div className="ack-stack">{children}</div>
      ) : (
        <input
          {...inputProps}
          // React would copy a `value` prop into the markup.
          ref={(input) => {
            if (input && input.value !== typed) input.value = typed;
          }}
          type="password"
          className="ack-input"
          autoComplete="new-password"
          readOnly={kind !== "text" && kind !== "number"}
          placeholder={placeholderFor(row, words) ?? DOTS}
          onChange={({ target }) =>
            target.value ? editor.setText(row, target.value) : editor.undo(row)
          }
        />
      )}
      <RevealButton label={label} isRevealed={isRevealed} onChange={setRevealed} />
    </div>
  );
}

interface RevealProps {
  label: string;
  isRevealed: boolean;
  onChange: (isRevealed: boolean) => void;
}

export function RevealButton({ label, isRevealed, onChange }: RevealProps): ReactElement {
  const { t } = useCard().words;
  return (
    <button
      type="button"
      className="ack-link"
      data-action="reveal"
      aria-label={t(isRevealed ? "concealLabel" : "revealLabel", { label })}
      onClick={() => onChange(!isRevealed)}
    >
      {t(isRevealed ? "conceal" : "reveal")}
    </button>
  );
}
