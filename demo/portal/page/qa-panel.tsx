import type { ReactElement } from "react";
import { FAULTS, type Fault } from "../../faults.ts";
import type { Session } from "./session.ts";

export function QaPanel({ session }: { session: Session }): ReactElement {
  const fault = session.data?.fault ?? "none";
  return (
    <section className="qa" aria-label="QA panel" data-active={fault !== "none"}>
      <p className="caption">QA panel</p>
      <label>
        Make the server
        <select value={fault} onChange={({ target }) => session.setFault(target.value as Fault)}>
          {Object.entries(FAULTS).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      </label>
    </section>
  );
}
