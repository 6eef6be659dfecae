import { oneLine } from "../../src/cli/print.js";
import { pathText, type Report } from "../../src/cli/report.js";

const MOST_LISTED = 100;

/** What `approval-card-kit check` says of the payload. */
export function Findings({ report }: { report: Report }) {
  const { mode, diagnostics, rows } = report;
  return (
    <>
      <section aria-label="Diagnostics">
        <h2>Diagnostics</h2>
        <p role="status">
          Mode <code>{mode}</code>, with {diagnostics.length || "no"}{" "}
          {diagnostics.length === 1 ? "diagnostic" : "diagnostics"}.
        </p>
        <ul className="lab-diagnostics">
          {diagnostics.slice(0, MOST_LISTED).map(({ code, path, message, remedy }, at) => (
            <li key={at}>
              <p>
                <code>
                  <strong>{code}</strong>
                </code>
                {path.length > 0 && (
                  <>
                    {" "}
                    at <code>{oneLine(pathText(path))}</code>
                  </>
                )}
              </p>
              <p>{oneLine(message)}</p>
              <p className="lab-hint">{remedy}</p>
            </li>
          ))}
        </ul>
        <Rest count={diagnostics.length} />
      </section>
      {rows.length > 0 && (
        <section aria-label="Rows">
          <h2>Rows</h2>
          <table>
            <thead>
              <tr>
                <th>Argument</th>
                <th>Label</th>
                <th>On the card</th>
              </tr>
            </thead>
            <tbody>
              {rows.slice(0, MOST_LISTED).map(({ access, path, label, note }, at) => (
                <tr key={at}>
                  <td>{path && <code>{oneLine(pathText(path))}</code>}</td>
                  <td>{oneLine(label ?? "")}</td>
                  <td>
                    {access} {note && <span className="lab-hint">({note})</span>}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
          <Rest count={rows.length} />
        </section>
      )}
    </>
  );
}

function Rest({ count }: { count: number }) {
  if (count <= MOST_LISTED) return null;
  return <p className="lab-hint">{count - MOST_LISTED} more: the check command lists them all.</p>;
}
