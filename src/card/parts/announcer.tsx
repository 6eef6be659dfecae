import { useEffect, useRef, type ReactElement } from "react";
import { useScope } from "../approval-provider.js";

/** Screen readers skip text that arrives together with its live region. */
const DELAY_MS = 100;

/** Tells a screen reader of a subject once, however often it is mounted. */
export function Announcer({ subject, text }: { subject: string; text: string }): ReactElement {
  const { announced } = useScope();
  const region = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    if (announced.has(subject)) return undefined;
    const timer = setTimeout(() => {
      if (region.current && !announced.has(subject)) region.current.textContent = text;
      announced.add(subject);
    }, DELAY_MS);
    return () => clearTimeout(timer);
  }, [announced, subject, text]);
  return <span ref={region} className="ack-unseen" aria-live="polite" />;
}
