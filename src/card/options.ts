import type { ButtonHTMLAttributes, ComponentType } from "react";
import type { CheckHandler, DecisionHandler } from "../core/decision/store.js";
import type { FieldKind } from "../core/form/fields/field.js";
import type { Choice } from "../core/form/schema/schema.js";
import type { Json, Path } from "../core/json/value.js";
import type { Diagnostic } from "../core/proposal/diagnostic.js";
import type { CardMessages } from "../locales/card/en.js";

/** What a host's own control gets. The card draws the label, the error and the change around it. */
export interface ControlProps {
  /** Spread these on the element that takes focus: they tie it to its label and its error. */
  inputProps: {
    id: string;
    "aria-invalid": true | undefined;
    "aria-required": true | undefined;
    "aria-describedby": string | undefined;
  };
  label: string;
  /** `undefined` is an absent key. An object comes whole, so show only what you know to be visible. */
  value: Json | undefined;
  /** Takes a JSON value, or `undefined` for an emptied control. Rules still apply. */
  onChange: (value: Json | undefined) => void;
  /** The value's path in the proposed arguments. */
  path: Path;
  kind: FieldKind;
  format?: string;
  widget?: string;
  choices?: readonly Choice[];
}

export type Control = ComponentType<ControlProps>;

export interface ButtonProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  variant: "primary" | "secondary";
  "data-action": string;
}

/** A host's own parts. For a control, `widgets` wins over `formats`, and `formats` over `kinds`. */
export interface Components {
  /** By `x-widget`. */
  widgets?: Record<string, Control>;
  /** By `format`. */
  formats?: Record<string, Control>;
  kinds?: Partial<Record<Exclude<FieldKind, "unsupported">, Control>>;
  /** Draws Approve, Reject, Check and the like. Pass its props on to the button. */
  Button?: ComponentType<ButtonProps>;
}

/** Options that a card, a queue and `ApprovalProvider` all take. A nearer one wins. */
export interface ApprovalOptions {
  /** Gets the person's decision, once. May return an outcome. Without it, the card is for viewing. */
  onDecision?: DecisionHandler;
  /** Asks the server what became of a proposal. Without it, there is no Check button. */
  onCheck?: CheckHandler;
  /** Gets each diagnostic once. Default: `console.warn`. */
  onDiagnostic?: (diagnostic: Diagnostic) => void;
  /** A BCP 47 tag for numbers and dates. Default: the language of `messages`, else `en`. */
  locale?: string;
  /** A language from `approval-card-kit/locales/*`, or any of its strings. Default: English. */
  messages?: Partial<CardMessages>;
  /** The host's own controls and buttons. */
  components?: Components;
  /** Forces a colour scheme. Default: the page's own. */
  theme?: "light" | "dark";
  /** The level of a card's heading. Default: 3. */
  headingLevel?: 2 | 3 | 4 | 5 | 6;
}
