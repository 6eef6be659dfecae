import type { Decision } from "../core/decision/decision.js";
import type { Outcome } from "../core/decision/outcome.js";
import type { HttpOptions } from "../core/decision/over-http.js";
import type { CheckHandler, DecisionHandler } from "../core/decision/store.js";
import type { Diagnostic } from "../core/proposal/diagnostic.js";
import type { CardMessages } from "../locales/card/en.js";

// Nothing here may name a React type: an Angular app has none.

type Reply = Outcome | string | null | undefined;

/** The person has decided. `detail` is the decision. */
export interface DecisionEvent extends CustomEvent<Decision> {
  /** The decision as JSON text, with every number exact. */
  readonly json: string;
  /** Gives the outcome back. Call it once, before the listener returns; a promise may take its time. */
  respondWith(reply?: Reply | PromiseLike<unknown>): void;
}

export interface SharedEvents {
  "approval-decision": DecisionEvent;
  "approval-diagnostic": CustomEvent<Diagnostic>;
}

export interface SharedProperties extends HttpOptions {
  /** `decision-url`: decisions are posted there, and checked, as `overHttp` does. */
  decisionUrl?: string;
  onDecision?: DecisionHandler;
  onCheck?: CheckHandler;
  /** The two above as one property, for Angular, which binds no name that starts with "on". */
  handlers?: { onDecision?: DecisionHandler; onCheck?: CheckHandler };
  /** `view-only`: no decision can be made here. */
  viewOnly?: boolean;
  /** `scope`: the name of the record of edits and decisions. Give it the user's id. */
  scope?: string;
  /** `locale`: a BCP 47 tag for numbers and dates. Default: the nearest `lang`. */
  locale?: string;
  /** Strings in place of those of the language that the nearest `lang` names. */
  messages?: Partial<CardMessages>;
  /** `theme`: forces a colour scheme. Default: the page's own. */
  theme?: "light" | "dark";
  /** `heading-level`: of a card's heading. Default: 3. */
  headingLevel?: 2 | 3 | 4 | 5 | 6;
}

export interface CardProperties extends SharedProperties {
  /** `proposal`: JSON text, or a parsed object. Until it is set, nothing is drawn. */
  proposal?: string | object | null;
  /** `outcome`: what became of it, from the server's own records. */
  outcome?: Reply;
}

export interface ApprovalCardElement extends HTMLElement, CardProperties {}

declare global {
  interface HTMLElementTagNameMap {
    "approval-card": ApprovalCardElement;
  }
  interface GlobalEventHandlersEventMap extends SharedEvents {}
}
