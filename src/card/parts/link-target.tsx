import type { ReactElement } from "react";
import { useCard } from "./card-context.js";
import { Notice } from "./notices.js";
import { around } from "./text.js";

/** The whole address as text. It is no link, so nothing is fetched before the person agrees. */
export function LinkTarget({ url }: { url: string }): ReactElement {
  const { t } = useCard().words;
  const { host, protocol, username, password } = new URL(url);
  // In `https://bank.example@evil.example`, the host is what follows the `@`.
  const at = username || password ? url.indexOf("@") + 1 : protocol.length + 2;
  return (
    <>
      <div className="ack-target">
        <p>{around(t("linkHost"), "host", <strong dir="ltr">{host}</strong>)}</p>
        <p className="ack-address" dir="ltr">
          {url.slice(0, at)}
          <strong>{host}</strong>
          {url.slice(at + host.length)}
        </p>
      </div>
      {/(?:^|\.)xn--/.test(host) && <Notice tone="warning">{t("linkPunycode")}</Notice>}
      {protocol === "http:" && <Notice tone="info">{t("linkInsecure")}</Notice>}
    </>
  );
}
