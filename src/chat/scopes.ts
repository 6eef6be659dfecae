import { valueIn } from "../adapters/shared/maps.js";
import { createScope, type Scope } from "../card/state/scope.js";

const scopes = new WeakMap<Scope, Map<string, Scope>>();

/**
 * A thread's own record of edits and decisions. It lasts as long as the page's record or the
 * provider's, so a widget that mounts again cannot decide a card twice.
 */
export function scopeFor(parent: Scope, name: string): Scope {
  const named = valueIn(scopes, parent, () => new Map());
  return valueIn(named, name, createScope);
}
