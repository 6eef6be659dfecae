/** What the QA panel can make the tool server do. */
export const FAULTS = {
  none: "Behave normally",
  drift: "Drift its form",
  refuse: "Refuse decisions",
  drop: "Write, then drop its reply",
  crash: "Write, then crash",
  offline: "Lose the card tools",
};

export type Fault = keyof typeof FAULTS;
