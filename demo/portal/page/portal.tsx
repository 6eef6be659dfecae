import { ApprovalProvider } from "approval-card-kit";
import { useState, useSyncExternalStore, type ReactElement } from "react";
import { linkTo, MENU, SCREENS, type ScreenId } from "../../menu.ts";
import { PEOPLE, type Person } from "../../people.ts";
import { Assistant } from "./assistant.tsx";
import { QaPanel } from "./qa-panel.tsx";
import { AuditTrail, Cards, Galleries } from "./screens/records.tsx";
import { Requests } from "./screens/requests.tsx";
import { Samples } from "./screens/samples.tsx";
import { useSession, type Session } from "./session.ts";

const GROUPS = [...new Set(SCREENS.map(([, { group }]) => group))];

const personWith = (id: string | null): Person =>
  PEOPLE.find((one) => one.id === id) ?? (PEOPLE[0] as Person);

function onHashChange(notify: () => void): () => void {
  addEventListener("hashchange", notify);
  return () => removeEventListener("hashchange", notify);
}

export function Portal(): ReactElement {
  const [person, setPerson] = useState(
    personWith(new URLSearchParams(location.search).get("user")),
  );
  return (
    <div className="portal">
      <header>
        <strong>Back office</strong>
        <span className="muted">A demo of approval-card-kit. All data is made up.</span>
        <label>
          User
          <select
            value={person.id}
            onChange={({ target }) => {
              history.replaceState(null, "", `?user=${target.value}${location.hash}`);
              setPerson(personWith(target.value));
            }}
          >
            {PEOPLE.map(({ id, name, roles, tenant }) => (
              <option key={id} value={id}>{`${name} (${roles.at(-1)}, ${tenant})`}</option>
            ))}
          </select>
        </label>
      </header>
      {/* The key: no edit, decision or row carries over from one user to the next. */}
      <ApprovalProvider key={person.id} headingLevel={2}>
        <Workspace person={person} />
      </ApprovalProvider>
    </div>
  );
}

function Workspace({ person }: { person: Person }): ReactElement {
  const session = useSession(person);
  const hash = useSyncExternalStore(onHashChange, () => location.hash);
  const current = SCREENS.find(([id]) => linkTo(id) === hash)?.[0] ?? "galleries";
  return (
    <>
      <div className="side">
        <Menu current={current} session={session} />
        <QaPanel session={session} />
      </div>
      <main>
        <h1>{MENU[current].title}</h1>
        <p className="muted">{MENU[current].summary}</p>
        {session.isOffline && (
          <p role="alert" className="alert">
            The tool server cannot be reached. What you see may be out of date.
          </p>
        )}
        <Screen id={current} session={session} />
      </main>
      <Assistant session={session} />
    </>
  );
}

function Menu({ current, session }: { current: ScreenId; session: Session }): ReactElement {
  function waiting(id: ScreenId): number {
    const requests = id === "drafts" || id === "inbox" ? session.data?.[id] : undefined;
    const isTheirs = (maker: string): boolean => id === "drafts" || maker !== session.person.id;
    return requests?.filter(({ outcome, maker }) => !outcome && isTheirs(maker)).length ?? 0;
  }
  return (
    <nav aria-label="Menu">
      {GROUPS.map((name) => (
        <div key={name}>
          <p className="caption">{name}</p>
          {SCREENS.filter(([, { group }]) => group === name).map(([id, { title }]) => (
            <a key={id} href={linkTo(id)} aria-current={id === current ? "page" : undefined}>
              {title} {waiting(id) > 0 && <span className="count">{waiting(id)}</span>}
            </a>
          ))}
        </div>
      ))}
    </nav>
  );
}

function Screen({ id, session }: { id: ScreenId; session: Session }): ReactElement | null {
  const { data } = session;
  if (id === "samples") return <Samples />;
  if (!data) return null;
  if (id === "galleries") return <Galleries data={data} />;
  if (id === "cards") return <Cards data={data} />;
  if (id === "audit") return <AuditTrail data={data} />;
  return <Requests stage={id} requests={data[id]} session={session} />;
}
