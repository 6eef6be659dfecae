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
  --_ack-em: 1em;
}
.ack-card, .ack-queue, .ack-chat { --_rem: var(--_ack-em); }
:host(approval-chat) { block-size: var(--ack-chat-height, 576px); }
:host(approval-chat[variant="launcher"]) { display: contents; }
.ack-chat[data-variant="inline"] { block-size: 100%; }
`;

let sheet: CSSStyleSheet | undefined;

/** A constructed sheet, which a CSP with no `unsafe-inline` allows. */
export function styleSheet(): CSSStyleSheet {
  if (sheet) return sheet;
  try {
    // As a length, the frame's `1em` is the browser's own font size, whatever the page does to `rem`.
    CSS.registerProperty({
      name: "--_ack-em",
      syntax: "<length>",
      inherits: true,
      initialValue: "16px",
    });
  } catch {
    // The kit's other script has registered it.
  }
  sheet = new CSSStyleSheet();
  sheet.replaceSync(css + FRAME);
  return sheet;
}
