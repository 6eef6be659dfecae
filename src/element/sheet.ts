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
  font-size: medium;
  --_ack-rem: 1em;
}
:host(approval-chat) { block-size: var(--ack-chat-height, 576px); }
:host(approval-chat[variant="launcher"]) { display: contents; }
.ack-chat[data-variant="inline"] { block-size: 100%; }
`;

let sheet: CSSStyleSheet | undefined;

/** A constructed sheet, which a CSP with no `unsafe-inline` allows. */
export function styleSheet(): CSSStyleSheet {
  if (sheet) return sheet;
  try {
    CSS.registerProperty({
      name: "--_ack-rem",
      syntax: "<length>",
      inherits: true,
      initialValue: "16px",
    });
  } catch {
    // The kit's other script has registered it.
  }
  // Many portals set the root's font size to 10px, so `rem` is taken from the browser's own size.
  const sized = css.replace(/@[^{]*|([\d.]+)rem\b/g, (whole, size?: string) =>
    size ? `calc(${size} * var(--_ack-rem))` : whole,
  );
  sheet = new CSSStyleSheet();
  sheet.replaceSync(sized + FRAME);
  return sheet;
}
