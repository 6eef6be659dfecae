export interface Screen {
  group: string;
  title: string;
  summary: string;
  /** The page takes its button names from here, so the screen finder cannot name a stale one. */
  buttons?: Record<string, string>;
  note?: string;
}

/** The portal's menu. The page draws it, and the tool server builds its screen index from it. */
export const MENU = {
  galleries: {
    group: "Records",
    title: "Galleries",
    summary: "Kollexes are collections of files. Each can be uploaded to hubs.",
  },
  cards: {
    group: "Records",
    title: "Cards",
    summary: "Payment cards, with their holders, limits and status.",
  },
  drafts: {
    group: "Approvals",
    title: "Drafts",
    summary: "Submit or discard a draft that you saved from the assistant.",
    buttons: { approve: "Submit draft", reject: "Discard" },
    note: "Only the person who saved a draft can submit it.",
  },
  inbox: {
    group: "Approvals",
    title: "Checker inbox",
    summary: "Approve or decline a request, such as a limit change, that another person made.",
    buttons: { approve: "Approve", reject: "Decline" },
    note: "You need the checker role, and you cannot check your own request.",
  },
  audit: {
    group: "Approvals",
    title: "Audit trail",
    summary: "The history of who read, proposed, decided and wrote what.",
  },
  samples: {
    group: "Kit",
    title: "Sample proposals",
    summary: "Edit and decide an example, and see what the host gets back.",
  },
} satisfies Record<string, Screen>;

export type ScreenId = keyof typeof MENU;
export const SCREENS = Object.entries(MENU) as [ScreenId, Screen][];
export const linkTo = (id: ScreenId): string => `#${id}`;
