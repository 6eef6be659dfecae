import { ApprovalCard } from "../card/approval-card.js";
import { ScopeContext } from "../card/approval-provider.js";
import { parseProposal } from "../core/proposal/parse-proposal.js";
import { cardArabic } from "../locales/card/ar.js";
import { cardBangla } from "../locales/card/bn.js";
import { cardJapanese } from "../locales/card/ja.js";
import { cardKorean } from "../locales/card/ko.js";
import { define } from "./define.js";
import { createOptions, scopeOf, SHARED_READERS, text } from "./shared.js";
import type { CardProperties } from "./types.js";

const LANGUAGES = [cardKorean, cardJapanese, cardBangla, cardArabic];

export function defineCard(): void {
  const readers = { ...SHARED_READERS, proposal: text, outcome: (value: string) => value || null };
  define<CardProperties>("approval-card", readers, (element) => {
    // With no response, the card says what the person chose until `outcome` is set.
    const optionsFor = createOptions(element, LANGUAGES, () => undefined);
    let subject: string | undefined;
    return (properties, language, written) => {
      const { proposal, outcome } = properties;
      if (written.has("outcome")) subject = undefined;
      if (proposal == null) return null;
      // An outcome that is left over from the last proposal says nothing about this one.
      const identity = outcome == null ? "" : parseProposal(proposal).identity;
      subject ??= identity;
      return (
        <ScopeContext.Provider key={properties.scope} value={scopeOf(properties)}>
          <ApprovalCard
            {...optionsFor(properties, language)}
            proposal={proposal}
            outcome={subject === identity ? outcome : undefined}
          />
        </ScopeContext.Provider>
      );
    };
  });
}
