import css from "../styles/index.css?inline";

/** A page's rules reach a shadow tree only by inheritance, which `all` cuts off at the frame. */
const FRAME = `
:host { display: block; }
:host([hidden]) { display: none !important; }
.ack-frame {
  all: initial;
  display: contents;
  direction: inherit;
  visibility: inherit;
  pointer-events: inherit;
  color-scheme: inherit;
  font-family: inherit;
}
:host(approval-chat) { block-size: var(--ack-chat-height, max(36rem, 576px)); }
:host(approval-chat[variant="launcher"]) { display: contents; }
.ack-chat[data-variant="inline"] { block-size: 100%; }
`;

let sheet: CSSStyleSheet | undefined;

/** A constructed sheet, which a CSP with no `unsafe-inline` allows. */
export function styleSheet(): CSSStyleSheet {
  if (sheet) return sheet;
  sheet = new CSSStyleSheet();
  sheet.replaceSync(css + FRAME);
  return sheet;
}
