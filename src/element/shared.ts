import type { ApprovalOptions } from "../card/options.js";
import { defaultScope, type Scope } from "../card/state/scope.js";
import { scopeFor } from "../chat/scopes.js";
import { copyDecision, serializeDecision, type Decision } from "../core/decision/decision.js";
import { overHttp } from "../core/decision/over-http.js";
import type { DecisionHandler } from "../core/decision/store.js";
import type { CardMessages } from "../locales/card/en.js";
import type { Readers } from "./define.js";
import type { SharedProperties } from "./types.js";

export const text = (value: string): string => value;
export const flag = (): boolean => true;

export const SHARED_READERS: Readers<SharedProperties> = {
  decisionUrl: text,
  viewOnly: flag,
  scope: text,
  locale: text,
  theme: text,
  headingLevel: (value) => (/^[2-6]$/.test(value) ? Number(value) : undefined),
  fetch: null,
  headers: null,
  onDecision: null,
  onCheck: null,
  handlers: null,
  messages: null,
};

/** Tells whether no listener cancelled it. */
export function emit(element: HTMLElement, type: string, detail: unknown, more?: object): boolean {
  const event = new CustomEvent(type, { detail, bubbles: true, composed: true, cancelable: true });
  return element.dispatchEvent(Object.assign(event, more));
}

export function scopeOf({ scope }: SharedProperties): Scope {
  return scope ? scopeFor(defaultScope(), `user ${scope}`) : defaultScope();
}

/** A listener that responds takes the decision over. Otherwise it goes to the handler. */
function decide(element: HTMLElement, decision: Decision, handler: DecisionHandler): unknown {
  const replies: unknown[] = [];
  let isOver = false;
  // A listener gets a copy, so that it cannot change what the handler sends.
  emit(element, "approval-decision", copyDecision(decision), {
    json: serializeDecision(decision),
    respondWith(reply: unknown) {
      if (isOver || replies.push(reply) > 1)
        throw new Error("Call respondWith once, before the listener returns. It takes a promise.");
    },
  });
  isOver = true;
  return replies.length > 0 ? replies[0] : handler(decision);
}

/** Turns an element's properties into the options of a card. `unanswered` is the last handler. */
export function createOptions(
  element: HTMLElement,
  languages: readonly CardMessages[],
  unanswered: DecisionHandler,
): (properties: SharedProperties, language: string | undefined) => ApprovalOptions {
  let merged: [CardMessages?, object?, Partial<CardMessages>?] = [];
  const onDiagnostic: ApprovalOptions["onDiagnostic"] = (diagnostic) => {
    if (emit(element, "approval-diagnostic", diagnostic))
      console.warn(`approval-card-kit: ${diagnostic.code}. ${diagnostic.message}`);
  };
  return (properties, language) => {
    const { decisionUrl, viewOnly, locale, messages, theme, headingLevel } = properties;
    const handlers = properties.handlers ?? (decisionUrl ? overHttp(decisionUrl, properties) : {});
    const { onDecision = handlers.onDecision ?? unanswered, onCheck = handlers.onCheck } =
      properties;
    const wanted = (messages?.language ?? language ?? locale)?.toLowerCase().split(/[-_]/)[0];
    const builtIn = languages.find((one) => one.language === wanted);
    if (merged[0] !== builtIn || merged[1] !== messages)
      merged = [builtIn, messages, { ...builtIn, ...messages }];
    return {
      onDecision: viewOnly ? undefined : (decision) => decide(element, decision, onDecision),
      onCheck,
      onDiagnostic,
      messages: merged[2],
      locale: locale ?? (language || undefined),
      theme,
      headingLevel,
    };
  };
}
