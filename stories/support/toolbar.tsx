import { ApprovalProvider, type CardMessages } from "approval-card-kit";
import { createContext, useContext, useMemo, type ReactNode } from "react";

const modules = import.meta.glob<CardMessages>("../../src/locales/??.ts", {
  eager: true,
  import: "default",
});

/** Every language that the package has, by its tag. */
export const languages = Object.fromEntries(
  Object.values(modules).map((messages) => [messages.language, messages]),
);

const languageNames = new Intl.DisplayNames("en", { type: "language" });

function menu<const Icon>(title: string, icon: Icon, items: Record<string, string>) {
  const options = Object.entries(items).map(([value, name]) => ({ value, title: name }));
  return { description: title, toolbar: { icon, items: options, dynamicTitle: true } };
}

export const toolbar = {
  theme: menu("Colour scheme of the page", "contrast", { light: "Light", dark: "Dark" }),
  language: menu(
    "Language",
    "globe",
    Object.fromEntries(Object.keys(languages).map((tag) => [tag, languageNames.of(tag) ?? tag])),
  ),
  direction: menu("Direction", "transfer", {
    auto: "Direction of the language",
    ltr: "Left to right",
    rtl: "Right to left",
  }),
  width: menu("Width", "ruler", {
    narrow: "320 px",
    column: "360 px chat column",
    wide: "Wide page",
  }),
};

interface Toolbar {
  messages: CardMessages;
  locale: string;
}

const ToolbarContext = createContext<Toolbar>({ messages: languages.en!, locale: "en" });

export const useToolbar = (): Toolbar => useContext(ToolbarContext);

interface StageProps {
  globals: Record<string, string | undefined>;
  /** A story's own width, in place of the toolbar's. `full` has no limit. */
  width?: string;
  /** The story has the window to itself, as opposed to a place on a docs page. */
  isPage: boolean;
  children: ReactNode;
}

/** The host page around every story, set up as the toolbar says. */
export function Stage({ globals, width, isPage, children }: StageProps) {
  const { theme, language = "en", direction } = globals;
  const settings = useMemo((): Toolbar => {
    const messages = languages[language] ?? languages.en!;
    const isForced = direction === "ltr" || direction === "rtl";
    return {
      messages: isForced ? { ...messages, direction } : messages,
      locale: messages.language,
    };
  }, [language, direction]);
  return (
    <div className="stage" data-scheme={theme} data-width={globals.width} data-page={isPage}>
      <div className={width === "full" ? undefined : "stage-column"} data-width={width}>
        <ToolbarContext.Provider value={settings}>
          <ApprovalProvider {...settings}>{children}</ApprovalProvider>
        </ToolbarContext.Provider>
      </div>
    </div>
  );
}
