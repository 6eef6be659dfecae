import { useCallback, useEffect, useRef, type FocusEvent, type RefObject } from "react";

export const CONTROL = ":is(input, select, textarea)";

interface KeptFocus<Root> {
  rootProps: {
    ref: RefObject<Root | null>;
    tabIndex: -1;
    onFocus: () => void;
    onBlur: (event: FocusEvent<Root>) => void;
  };
  /** After the next render, focuses the first element that a selector finds, trying each in turn. */
  focusLater: (...selectors: string[]) => void;
}

/** When the focused element inside a region goes away, the region takes the focus. It never takes it otherwise. */
export function useKeptFocus<Root extends HTMLElement>(): KeptFocus<Root> {
  const ref = useRef<Root>(null);
  const hasFocus = useRef(false);
  const wanted = useRef<string[]>([]);

  useEffect(() => {
    const root = ref.current;
    const selectors = wanted.current.splice(0);
    if (!root || focusFirst(root, selectors) || !hasFocus.current) return;
    const { activeElement, body } = root.ownerDocument;
    if (!activeElement || activeElement === body) root.focus({ preventScroll: true });
  });

  return {
    rootProps: {
      ref,
      tabIndex: -1,
      onFocus() {
        hasFocus.current = true;
      },
      onBlur({ target }) {
        // Leaving the window blurs an element that is still the page's focused one.
        hasFocus.current = (target.getRootNode() as Document).activeElement === target;
      },
    },
    focusLater: useCallback((...selectors) => void (wanted.current = selectors), []),
  };
}

export function focusFirst(root: Element | null, selectors: string[]): boolean {
  for (const selector of selectors) {
    const target = root?.querySelector<HTMLElement>(selector);
    if (!target) continue;
    // `focus` does not scroll to what has the focus already. Hosts' tests in jsdom cannot scroll.
    if (target.matches(":focus")) target.scrollIntoView?.({ block: "nearest" });
    target.focus();
    return true;
  }
  return false;
}
