import { useContext, useEffect, useRef } from "react";
import type { Diagnostic } from "../../core/proposal/diagnostic.js";
import type { ParsedProposal } from "../../core/proposal/parse-proposal.js";
import { ScopeContext } from "../approval-provider.js";

type Handler = (diagnostic: Diagnostic) => void;

const reportedByHandler = new WeakMap<Handler, Set<string>>();

/** Reports each diagnostic once, through re-renders and remounts. */
export function useDiagnostics(
  { identity, approvalId, diagnostics }: ParsedProposal,
  handler: Handler | undefined,
): void {
  // A handler written inline is new on every render, so the provider or the card remembers too.
  const provided = useContext(ScopeContext)?.reported;
  const reported = useRef<Set<string>>(undefined);
  useEffect(() => {
    if (diagnostics.length === 0) return;
    const byCard = (approvalId && provided) || (reported.current ??= new Set());
    const byHandler = (handler && reportedByHandler.get(handler)) ?? new Set();
    if (handler) reportedByHandler.set(handler, byHandler);
    for (const diagnostic of diagnostics) {
      const { code, path, message } = diagnostic;
      const key = JSON.stringify([identity.slice(0, 1000), code, path, message]);
      if (byCard.has(key) || byHandler.has(key)) continue;
      byCard.add(key);
      byHandler.add(key);
      try {
        if (handler) handler(diagnostic);
        else console.warn(`approval-card-kit: ${code} at ${JSON.stringify(path)}. ${message}`);
      } catch (error) {
        console.error(error);
      }
    }
  }, [identity, approvalId, diagnostics, handler, provided]);
}
