import {
  createContext,
  useContext,
  useMemo,
  useState,
  type ReactElement,
  type ReactNode,
} from "react";
import type { ApprovalOptions } from "./options.js";
import { createScope, defaultScope, type Scope } from "./state/scope.js";

export interface ApprovalProviderProps extends ApprovalOptions {
  children?: ReactNode;
}

const OptionsContext = createContext<ApprovalOptions>({});
export const ScopeContext = createContext<Scope | undefined>(undefined);

/**
 * Sets options for the cards below it, and gives them their own record of edits and decisions.
 * Give it the user's id as its `key`, and nothing carries over from one user to the next.
 */
export function ApprovalProvider({ children, ...own }: ApprovalProviderProps): ReactElement {
  const [scope] = useState(createScope);
  return (
    <ScopeContext.Provider value={scope}>
      <OptionsContext.Provider value={useOptions(own)}>{children}</OptionsContext.Provider>
    </ScopeContext.Provider>
  );
}

export function useScope(): Scope {
  return useContext(ScopeContext) ?? defaultScope();
}

/** A component's own options over those of its provider. */
export function useOptions(own: ApprovalOptions): ApprovalOptions {
  const shared = useContext(OptionsContext);
  const messages = useMerged(shared.messages, own.messages);
  const components = useMerged(shared.components, own.components);
  const { onDecision = shared.onDecision, onCheck = shared.onCheck } = own;
  const { onDiagnostic = shared.onDiagnostic, locale = shared.locale } = own;
  const { theme = shared.theme, headingLevel = shared.headingLevel } = own;
  return useMemo(
    () => ({
      onDecision,
      onCheck,
      onDiagnostic,
      locale,
      messages,
      components,
      theme,
      headingLevel,
    }),
    [onDecision, onCheck, onDiagnostic, locale, messages, components, theme, headingLevel],
  );
}

function useMerged<Value extends object>(outer?: Value, inner?: Value): Value | undefined {
  return useMemo(
    () => (outer && inner ? { ...outer, ...inner } : (inner ?? outer)),
    [outer, inner],
  );
}
