import { overHttp, type HttpHandlers } from "approval-card-kit/core";
import { useCallback, useEffect, useRef, useState } from "react";
import type { Fault } from "../../faults.ts";
import type { Person } from "../../people.ts";
import type { Overview } from "../../tool-server/overview.ts";

const POLL_MS = 3000;

/** One user's connection to the server. */
export interface Session {
  person: Person;
  headers: Record<string, string>;
  /** The latest data that arrived. */
  data?: Overview & { fault: Fault };
  isOffline: boolean;
  /** `overHttp` as this user. The tables are reloaded after each answer. */
  handlers: (url: string) => HttpHandlers;
  setFault: (fault: Fault) => void;
}

export function useSession(person: Person): Session {
  const [headers] = useState({ "x-demo-user": person.id });
  const [data, setData] = useState<Session["data"]>();
  const [isOffline, setOffline] = useState(false);
  const latest = useRef<AbortController>(undefined);

  const refresh = useCallback(() => {
    // An older answer must not land on top of a newer one.
    latest.current?.abort();
    const { signal } = (latest.current = new AbortController());
    const load = async (url: string): Promise<object> => {
      const response = await fetch(url, { headers, signal });
      if (!response.ok) throw new Error(response.statusText);
      return response.json();
    };
    Promise.all([load("/portal/overview"), load("/portal/qa")]).then(
      ([overview, qa]) => {
        setData({ ...overview, ...qa } as Session["data"]);
        setOffline(false);
      },
      () => signal.aborted || setOffline(true),
    );
  }, [headers]);

  useEffect(() => {
    refresh();
    const timer = setInterval(refresh, POLL_MS);
    return () => clearInterval(timer);
  }, [refresh]);

  return {
    person,
    headers,
    data,
    isOffline,
    handlers: (url) =>
      overHttp(url, { headers, fetch: (address, init) => fetch(address, init).finally(refresh) }),
    setFault(fault) {
      const json = { ...headers, "content-type": "application/json" };
      const body = JSON.stringify({ fault });
      fetch("/portal/qa", { method: "POST", headers: json, body }).then(refresh, refresh);
    },
  };
}
