import type { ReactElement } from "react";

const RING = "M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5";

const PATHS = {
  done: `${RING}M5.25 8.25l2 2 3.5-4.25`,
  tick: "M3 8.5l3.25 3.25L13 4.5",
  cross: "M4 4l8 8M12 4l-8 8",
  stop: `${RING}M3.6 3.6l8.8 8.8`,
  clock: `${RING}M8 4.75V8l2.25 1.5`,
  info: `${RING}M8 7.5V11M8 5v.01`,
  question: `${RING}M6.25 6.25a1.75 1.75 0 1 1 2.6 1.53c-.55.3-.85.6-.85 1.22M8 11.25v.01`,
  warning: "M8 2L1.5 13.5h13zM8 6.5v3M8 11.5v.01",
  draft: "M2.5 13.5l.75-3.25 7.5-7.5 2.5 2.5-7.5 7.5z",
  up: "M4 10l4-4 4 4",
  down: "M4 6l4 4 4-4",
  plus: "M8 3v10M3 8h10",
  spinner: "M8 1.75a6.25 6.25 0 1 1-6.25 6.25",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): ReactElement {
  return drawIcon(name, PATHS[name]);
}

export function drawIcon(name: string, path: string): ReactElement {
  return (
    <svg
      className="ack-icon"
      data-icon={name}
      viewBox="0 0 16 16"
      width="16"
      height="16"
      aria-hidden="true"
    >
      <path d={path} />
    </svg>
  );
}
