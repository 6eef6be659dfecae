import type { ReactElement, ReactNode } from "react";

interface TableProps<Row> {
  name: string;
  rows: Row[];
  columns: Record<string, (row: Row) => ReactNode>;
}

export function Table<Row extends { id: string | number }>(props: TableProps<Row>): ReactElement {
  const { name, rows, columns } = props;
  if (rows.length === 0) return <p className="empty">Nothing yet.</p>;
  return (
    <div className="table" role="region" aria-label={`${name} table`} tabIndex={0}>
      <table aria-label={name}>
        <thead>
          <tr>
            {Object.keys(columns).map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id}>
              {Object.entries(columns).map(([heading, cell]) => (
                <td key={heading}>{cell(row)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
