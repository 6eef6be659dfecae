import type { ReactElement } from "react";
import { PEOPLE } from "../../../people.ts";
import type { Overview } from "../../../tool-server/overview.ts";
import { Table } from "./table.tsx";

const money = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });

function nameIn(list: { id: string; name: string }[], id: string): string {
  return list.find((one) => one.id === id)?.name ?? id;
}

export function Galleries({ data }: { data: Overview }): ReactElement {
  const { kollexes, hubs, uploads } = data;
  return (
    <>
      <h2>Kollexes</h2>
      <Table
        name="Kollexes"
        rows={kollexes}
        columns={{ Name: ({ name }) => name, Files: ({ files }) => files.length }}
      />
      <h2>In the hubs</h2>
      <Table
        name="Uploads"
        rows={uploads}
        columns={{
          Hub: ({ hubId }) => nameIn(hubs, hubId),
          Kollex: ({ kollexId }) => nameIn(kollexes, kollexId),
          Note: ({ note }) => note,
        }}
      />
    </>
  );
}

export function Cards({ data }: { data: Overview }): ReactElement {
  return (
    <Table
      name="Cards"
      rows={data.cards}
      columns={{
        Holder: ({ holder }) => holder,
        Card: ({ type, last4 }) => `${type === "credit" ? "Credit" : "Prepaid"} ···· ${last4}`,
        "Monthly limit": ({ limit }) => money.format(limit),
        "Cash limit": ({ cashLimit }) => (cashLimit === undefined ? "–" : money.format(cashLimit)),
        Status: ({ frozen }) => <Tag word={frozen ? "frozen" : "active"} />,
      }}
    />
  );
}

export function AuditTrail({ data }: { data: Overview }): ReactElement {
  return (
    <Table
      name="Audit trail"
      rows={data.audit}
      columns={{
        Time: ({ at }) => <time dateTime={at}>{new Date(at).toLocaleTimeString("en-GB")}</time>,
        User: ({ user }) => nameIn(PEOPLE, user),
        Event: ({ event }) => <Tag word={event} />,
        Action: ({ tool, detail }) => (
          <>
            {tool}
            {detail.message && <p className="muted">{detail.message}</p>}
            {detail.arguments !== undefined && <code>{JSON.stringify(detail.arguments)}</code>}
          </>
        ),
      }}
    />
  );
}

function Tag({ word }: { word: string }): ReactElement {
  return (
    <span className="tag" data-word={word}>
      {word}
    </span>
  );
}
