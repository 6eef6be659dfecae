import type { ReactElement } from "react";
import { drawIcon } from "../../card/parts/icon.js";

const PATHS = {
  send: "M8 13V3M3.5 7.5L8 3l4.5 4.5",
  halt: "M4.5 4.5h7v7h-7z",
  copy: "M5.75 5.75h7.5v7.5h-7.5zM10.25 3.5v-.75h-7.5v7.5h.75",
  chat: "M3.5 2.75h9a1.5 1.5 0 0 1 1.5 1.5v5.5a1.5 1.5 0 0 1-1.5 1.5H8l-3 2.5v-2.5H3.5A1.5 1.5 0 0 1 2 9.75v-5.5a1.5 1.5 0 0 1 1.5-1.5",
  place:
    "M8 14.25s4.75-4 4.75-7.75a4.75 4.75 0 0 0-9.5 0C3.25 10.25 8 14.25 8 14.25M8 5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3",
  next: "M6 4l4 4-4 4",
};

/** The icons that the card has no use for. */
export function ChatIcon({ name }: { name: keyof typeof PATHS }): ReactElement {
  return drawIcon(name, PATHS[name]);
}
