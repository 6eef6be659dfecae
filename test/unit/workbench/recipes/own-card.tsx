import { useApproval, type Approval, type Row, type UseApprovalOptions } from "approval-card-kit";

export function OwnCard(props: UseApprovalOptions) {
  const card = useApproval(props);
  const { proposal, state, rows, confirmation, approve, reject } = card;
  return (
    <section>
      <h3>{proposal.title}</h3>
      {proposal.diagnostics.length > 0 && <p>Part of this request could not be read.</p>}
      {rows.map((row) => (
        <OwnRow key={row.id} row={row} card={card} />
      ))}
      {confirmation && (
        <label>
          Type {confirmation.word}
          <input value={confirmation.text} onChange={(e) => confirmation.set(e.target.value)} />
        </label>
      )}
      {approve && <button onClick={approve}>Approve</button>}
      {reject && <button onClick={reject}>Reject</button>}
      <p role="status">{state === "pending" ? "" : state}</p>
    </section>
  );
}

// Text and numbers get an input. Anything else is shown, with its hidden parts left out.
function OwnRow({ row, card }: { row: Row; card: Approval }) {
  const { editor, words, isDecidable } = card;
  const { label, field, locked, secret } = row.node;
  const isTyped = isDecidable && !locked && (field.kind === "text" || field.kind === "number");
  return (
    <div>
      {row.children.length > 0 ? (
        <fieldset>
          <legend>{label}</legend>
          {row.children.map((child) => (
            <OwnRow key={child.id} row={child} card={card} />
          ))}
        </fieldset>
      ) : isTyped ? (
        <label>
          {label}
          <input
            type={secret ? "password" : "text"}
            value={editor.text(row)}
            onChange={(e) => editor.setText(row, e.target.value)}
          />
        </label>
      ) : (
        <p>
          {label}: {words.show(row)}
        </p>
      )}
      {row.issue && <p role="alert">{words.explain(row.issue, row)}</p>}
    </div>
  );
}
