import { ApprovalCard, ApprovalProvider, type Diagnostic } from "approval-card-kit";
import { parseProposal, writeJson } from "approval-card-kit/core";
import { useState, type ReactElement } from "react";
import * as list from "../../../../stories/examples.ts";

const GROUPS = {
  Everyday: list.everyday,
  Controls: list.controls,
  Content: list.content,
  Fallbacks: list.fallbacks,
};

export function Samples(): ReactElement {
  const [name, setName] = useState(Object.keys(list.everyday)[0] as list.ExampleName);
  const [round, setRound] = useState(0);
  return (
    <>
      <div className="toolbar">
        <label>
          Sample
          <select value={name} onChange={({ target }) => setName(target.value as typeof name)}>
            {Object.entries(GROUPS).map(([label, group]) => (
              <optgroup key={label} label={label}>
                {Object.entries<list.Example>(group).map(([value, { title }]) => (
                  <option key={value} value={value}>
                    {title}
                  </option>
                ))}
              </optgroup>
            ))}
          </select>
        </label>
        <button type="button" onClick={() => setRound(round + 1)}>
          Start again
        </button>
      </div>
      {/* A new provider forgets the edits and the decision. */}
      <ApprovalProvider key={`${name} ${round}`}>
        <Sample example={list.examples[name]} />
      </ApprovalProvider>
    </>
  );
}

function Sample({ example }: { example: list.Example }): ReactElement {
  const { about, proposal } = example;
  const [decision, setDecision] = useState<string>();
  const [diagnostics, setDiagnostics] = useState<Diagnostic[]>([]);
  const { answer, check }: list.Reply =
    list.replies[list.usualReply(parseProposal(proposal).effect)];
  return (
    <>
      <p className="muted">{about} No server is involved: the page plays its reply.</p>
      <div className="sample">
        <ApprovalCard
          proposal={proposal}
          onDecision={(sent) => {
            setDecision(writeJson(sent, "  "));
            return answer(sent);
          }}
          onCheck={() => check}
          onDiagnostic={(one) => setDiagnostics((all) => [...all, one])}
        />
        <div>
          <section aria-label="What the host gets back">
            <h2>What the host gets back</h2>
            {decision ? <pre>{decision}</pre> : <p className="empty">Decide the card to see it.</p>}
            {diagnostics.length > 0 && <pre>{writeJson({ diagnostics }, "  ")}</pre>}
          </section>
          <details>
            <summary>What the server sent</summary>
            <pre>{typeof proposal === "string" ? proposal : writeJson(proposal, "  ")}</pre>
          </details>
        </div>
      </div>
    </>
  );
}
