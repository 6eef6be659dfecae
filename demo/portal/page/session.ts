import { overHttp, type HttpHandlers } from "approval-card-kit/core";
import { useCallback, useEffect, useRef, useState } from "react";
import type { Fault } from "../../faults.ts";
import type { Person } from "../../people.ts";
import type { Overview } from "../../tool-server/overview.ts";

const POLL_MS = 3000;
const PATIENCE_MS = 10_000;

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
  const loading = useRef<AbortController>(undefined);

  const refresh = useCallback(async () => {
    // An older answer must not land on top of a newer one.
    loading.current?.abort();
    const own = (loading.current = new AbortController());
    const signal = AbortSignal.any([own.signal, AbortSignal.timeout(PATIENCE_MS)]);
    const load = async (url: string): Promise<object> => {
      const response = await fetch(url, { headers, signal });
      if (!response.ok) throw new Error(response.statusText);
      return response.json();
    };
    const parts = await Promise.all([load("/portal/overview"), load("/portal/qa")]).catch(() => {});
    if (own.signal.aborted) return;
    loading.current = undefined;
    setOffline(!parts);
    if (parts) setData({ ...parts[0], ...parts[1] } as Session["data"]);
  }, [headers]);

  useEffect(() => {
    const poll = (): unknown => loading.current ?? refresh();
    poll();
    const timer = setInterval(poll, POLL_MS);
    return () => clearInterval(timer);
  }, [refresh]);

  return {
    person,
    headers,
    data,
    isOffline,
    handlers: (url) =>
      overHttp(url, {
        headers,
        fetch: (address, init) => fetch(address, init).finally(() => void refresh()),
      }),
    setFault(fault) {
      const json = { ...headers, "content-type": "application/json" };
      const body = JSON.stringify({ fault });
      fetch("/portal/qa", { method: "POST", headers: json, body }).then(refresh, refresh);
    },
  };
}
