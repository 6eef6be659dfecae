import { screen } from "@testing-library/react";
import { STATES } from "approval-card-kit/core";
import { describe, expect, test } from "vitest";
import { en, type Messages } from "../../../src/locales/en.js";
import type { Message } from "../../../src/locales/message.js";
import { translated } from "../../../stories/examples/translated.js";
import { fill, proposal, showCard } from "../../support/card.js";

const files = import.meta.glob<Messages>("../../../src/locales/??.ts", {
  eager: true,
  import: "default",
});
const languages = Object.fromEntries(Object.values(files).map((one) => [one.language, one]));

function strings(messages: Messages) {
  const entries = Object.entries(messages).filter(([key]) => !/^(language|direction)$/.test(key));
  return Object.fromEntries(entries) as Record<string, Message>;
}

const forms = (message: Message) => (typeof message === "string" ? { other: message } : message);
const placeholders = (text: string) => (text.match(/\{\w+\}/g) ?? []).sort();
const english = strings(en);

test("the package has its five languages, each in the file of its name", () => {
  expect(Object.keys(languages)).toEqual(expect.arrayContaining(["ar", "bn", "en", "ja", "ko"]));
  for (const [path, { language }] of Object.entries(files)) expect(path).toContain(`/${language}.`);
});

describe.each(Object.entries(languages).filter(([tag]) => tag !== "en"))("%s", (tag, messages) => {
  const own = Object.entries(strings(messages));

  test("has every string, and no other", () => {
    expect(own.map(([name]) => name).sort()).toEqual(Object.keys(english).sort());
  });

  test("leaves nothing in English", () => {
    const hasWords = (text: string) => /[a-z]/.test(text.replace(/\{\w+\}/g, ""));
    const same = own.filter(([name, message]) => {
      const { other } = forms(message);
      return !other.trim() || (hasWords(other) && other === forms(english[name]!).other);
    });
    expect(same).toEqual([]);
  });

  test("keeps every placeholder", () => {
    for (const [name, message] of own) {
      const wanted = placeholders(forms(english[name]!).other);
      for (const [category, text] of Object.entries(forms(message))) {
        // Arabic has words for "one request" and "two requests", with no digit.
        const mayOmitCount = tag === "ar" && ["zero", "one", "two"].includes(category);
        const keep = (one: string) => !mayOmitCount || one !== "{count}";
        expect(placeholders(text).filter(keep), `${name}.${category}`).toEqual(wanted.filter(keep));
      }
    }
  });

  test("has a form for each plural category that it uses", () => {
    const rules = new Intl.PluralRules(tag);
    const needed = [...new Set([1, 2, 3, 11, 100].map((count) => rules.select(count)))];
    for (const [name, message] of own) {
      // Bangla counts with a classifier, which is the same for one and for many.
      const isFixed = typeof message === "string" && (needed.length === 1 || tag === "bn");
      if (typeof english[name] === "string" || isFixed) continue;
      expect(Object.keys(forms(message)), name).toEqual(expect.arrayContaining(needed));
    }
  });

  test("has words of its own for each state", () => {
    const names = STATES.filter((state) => state !== "pending").map((state) =>
      state.replace("-c", "C"),
    );
    const titles = names.map((name) => strings(messages)[name]);
    expect(titles).not.toContain(undefined);
    expect(new Set(titles).size).toBe(names.length);
    // The server's refusal must not read as the person's own rejection.
    expect(messages.refused).not.toContain(messages.reject);
  });

  test("has each button's text inside its accessible name, for voice control", () => {
    for (const name of ["undo", "add", "addItem", "addEntry", "reveal", "conceal", "search"]) {
      expect(strings(messages)[`${name}Label`], name).toContain(strings(messages)[name]);
    }
  });

  test("draws a card with no English word, and approves it with its own word", () => {
    const sent = { ...translated(tag as "ko").open!.proposal, risk: "critical" };
    const card = showCard(sent, { messages });
    expect(card.root()).toHaveAttribute("lang", tag);
    expect(card.approve()).toBeUndefined();
    expect(card.root().textContent).not.toMatch(/[a-z]/);
    const word = messages.confirmWord as string;
    fill((messages.confirmPrompt as string).replace("{word}", word), word);
    expect(card.approve()).toEqual(sent.arguments);
  });
});

test("Arabic runs right to left", () => {
  const card = showCard(proposal({}), { messages: languages.ar });
  expect(card.root()).toHaveAttribute("dir", "rtl");
});

test.each([
  ["ar", 1, "إظهار حقل اختياري واحد"],
  ["ar", 2, "إظهار حقلين اختياريين"],
  ["ar", 3, /^إظهار [3٣] حقول اختيارية$/],
  ["ar", 11, /^إظهار (11|١١) حقلًا اختياريًا$/],
  ["bn", 12, "১২টি ঐচ্ছিক ঘর দেখান"],
  ["ko", 2, "선택 항목 2개 보기"],
])("%s counts %i optional fields", (tag, count, name) => {
  const properties = Array.from({ length: count }, (_, at) => [`key${at}`, { type: "string" }]);
  showCard(proposal({}, Object.fromEntries(properties)), { messages: languages[tag] });
  expect(screen.getByRole("button", { name })).toBeVisible();
});

test("a host overrides one string of a language", () => {
  showCard(proposal({}), { messages: { ...languages.ja, approve: "実行" } });
  expect(screen.getByRole("button", { name: "実行" })).toBeVisible();
  expect(screen.getByRole("button", { name: "却下" })).toBeVisible();
});
