import type { Proposal } from "approval-card-kit/core";
import { formProposal, titled, type Example } from "./example.js";

// A server sends its labels in the person's language. These are model-written.
const WORDS = {
  en: [
    "Change a card limit",
    "Card assistant",
    "Card",
    "Daily limit",
    "Until",
    "Purpose",
    "Travel",
    "Medical costs",
    "Tell the customer",
    "Note",
  ],
  ko: [
    "카드 한도 변경",
    "카드 도우미",
    "카드",
    "일일 한도",
    "종료일",
    "용도",
    "여행",
    "의료비",
    "고객에게 알림",
    "메모",
  ],
  ja: [
    "カード利用限度額の変更",
    "カードアシスタント",
    "カード",
    "1日の限度額",
    "終了日",
    "用途",
    "旅行",
    "医療費",
    "お客様に通知",
    "メモ",
  ],
  bn: [
    "কার্ডের সীমা পরিবর্তন",
    "কার্ড সহকারী",
    "কার্ড",
    "দৈনিক সীমা",
    "শেষ তারিখ",
    "উদ্দেশ্য",
    "ভ্রমণ",
    "চিকিৎসার খরচ",
    "গ্রাহককে জানান",
    "মন্তব্য",
  ],
  ar: [
    "تغيير حد البطاقة",
    "مساعد البطاقات",
    "البطاقة",
    "الحد اليومي",
    "تاريخ الانتهاء",
    "الغرض",
    "السفر",
    "تكاليف العلاج",
    "إبلاغ العميل",
    "ملاحظة",
  ],
} as const;

const MONEY = {
  en: ["USD", 100],
  ko: ["KRW", 100_000],
  ja: ["JPY", 10_000],
  bn: ["BDT", 25_000],
  ar: ["SAR", 500],
} as const;

export type ExampleLanguage = keyof typeof WORDS;

/** One request as a server would word it in a language: open, in error, and decided. */
export function translated(language: ExampleLanguage): Record<string, Example<Proposal>> {
  const [title, source, card, limit, until, purpose, travel, medical, notify, note] =
    WORDS[language];
  const [unit, step] = MONEY[language];
  const proposal = formProposal(
    {
      approvalId: "ap-limit",
      tool: "changeCardLimit",
      title,
      source,
      risk: "high",
      effect: "maker-checker",
      fields: [
        { label: card, value: "4111 1111 1111 1111", mask: "last4" },
        { label: limit, name: "dailyLimit", value: step * 8, previous: step * 5, unit },
      ],
    },
    {
      dailyLimit: [step * 8, { type: "number", minimum: 0, maximum: step * 50 }],
      until: ["2031-03-31", { type: "string", format: "date", title: until }],
      purpose: ["travel", { title: purpose, oneOf: titled({ travel, medical }) }],
      notify: [true, { type: "boolean", title: notify }],
      note: [undefined, { type: "string", title: note }],
    },
    ["dailyLimit", "until", "purpose", "notify"],
  );
  return {
    open: { title: "Open", about: "With a countdown.", proposal, expiresIn: 290 },
    errors: {
      title: "Errors",
      about: "Over the limit, and not confirmed.",
      proposal: { ...proposal, risk: "critical", effect: "execute" },
      steps: [{ fill: limit, text: String(step * 90) }, { press: "approve" }],
    },
    receipt: {
      title: "Receipt",
      about: "Edited, and sent to a checker.",
      proposal,
      steps: [
        { fill: limit, text: String(step * 7) },
        { choose: purpose, option: medical },
        { press: "approve" },
      ],
    },
    unknown: {
      title: "Unknown outcome",
      about: "The reply was lost.",
      proposal,
      reply: "lost",
      steps: [{ press: "approve" }],
    },
  };
}
