import type { MarkedToken, Token, Tokens } from "marked";
import { createElement, Fragment, type ReactElement, type ReactNode } from "react";
import type { ChatTools } from "../parts/chat-context.js";
import { CopyButton } from "../parts/copy-button.js";
import { imageAddress, linkAddress } from "./addresses.js";
import { decoded } from "./entities.js";
import { DEEPEST, lex } from "./lex.js";

/**
 * CommonMark does not close `**「承認」**を` or `**승인(안)**을`, which models write all the time.
 * Stars that follow a digit or end a word are a mask, as in `홍**, 김**`.
 */
const UNCLOSED_BOLD = /(?<![*\d-])\*\*([^*\s,.、。)@-](?:[^*]*[^*\s])?)\*\*(?!\*)/;

/**
 * Japanese and Chinese put no space after a bare address, so their punctuation has to end it. It is
 * cut here, because the lexer is slow on long words once its own rule for addresses is replaced.
 */
const WIDE_STOP = /[。、，！？（）「」『』【】]/;

/** One token as React elements. Nothing in it is ever read as HTML. */
export function draw(given: Token, tools: ChatTools, depth = 0): ReactNode {
  const token = given as MarkedToken;
  if (depth > DEEPEST) return token.raw;
  const all = (tokens: Token[]): ReactNode =>
    tokens.map((one, at) => <Fragment key={at}>{draw(one, tools, depth + 1)}</Fragment>);

  switch (token.type) {
    case "text":
      return token.tokens ? all(token.tokens) : words(token);
    case "escape":
      return token.text;
    case "paragraph":
      return <p dir="auto">{all(token.tokens)}</p>;
    case "heading":
      return createElement(
        `h${tools.headingLevel}`,
        { dir: "auto", "data-depth": token.depth },
        all(token.tokens),
      );
    case "strong":
    case "em":
    case "del":
    case "blockquote":
      return createElement(token.type, null, all(token.tokens));
    case "br":
    case "hr":
      return createElement(token.type);
    case "codespan":
      return <code>{token.text}</code>;
    case "code":
      return (
        <div className="ack-chat-code" part="code">
          <div>
            <span>{token.lang?.split(/\s/, 1)[0]}</span>
            <CopyButton text={token.text} label={tools.t("chatCopyCode")} />
          </div>
          <pre dir="ltr" tabIndex={0}>
            <code>{token.text}</code>
          </pre>
        </div>
      );
    case "list":
      return createElement(
        token.ordered ? "ol" : "ul",
        { dir: "auto", start: token.start === "" ? undefined : token.start },
        all(token.items),
      );
    case "list_item":
      return <li data-task={token.task ? "" : undefined}>{all(token.tokens)}</li>;
    case "checkbox":
      return token.checked ? "☑ " : "☐ ";
    case "table": {
      const row = (cells: Tokens.TableCell[], key: number): ReactElement => (
        <tr key={key}>
          {cells.map(({ header, align, tokens }, at) =>
            createElement(
              header && tokens.length > 0 ? "th" : "td",
              { key: at, "data-align": align },
              all(tokens),
            ),
          )}
        </tr>
      );
      return (
        <div className="ack-chat-table" part="table" tabIndex={0}>
          <table dir="auto">
            <thead>{row(token.header, 0)}</thead>
            <tbody>{token.rows.map(row)}</tbody>
          </table>
        </div>
      );
    }
    case "link": {
      const stop = token.autolink && token.raw === token.text ? token.raw.search(WIDE_STOP) : -1;
      if (stop < 0) return link(decoded(token.href), all(token.tokens));
      return all([token.raw.slice(0, stop), token.raw.slice(stop)].flatMap(inlineTokens));
    }
    case "image": {
      const href = decoded(token.href);
      const alt = decoded(token.text);
      const src = imageAddress(href, tools.imageOrigins);
      if (src) return <img src={src} alt={alt} referrerPolicy="no-referrer" />;
      const label = tools.t("chatImageBlocked");
      return <span className="ack-chat-blocked">{alt ? `${label}: ${alt}` : label}</span>;
    }
    case "html":
      // The one way to break a line inside a table's cell.
      if (/^<br ?\/?>$/i.test(token.raw)) return <br />;
      return depth === 0 ? <p data-literal="">{token.raw}</p> : token.raw;
    default:
      return null;
  }
}

function inlineTokens(text: string): Token[] {
  return (lex(text)?.[0] as Tokens.Paragraph | undefined)?.tokens ?? [{ type: "html", raw: text }];
}

function words({ text, raw }: Tokens.Text): ReactNode {
  if (!raw.includes("**")) return decoded(text);
  return decoded(text)
    .split(UNCLOSED_BOLD)
    .map((part, at) => (at % 2 ? <strong key={at}>{part}</strong> : part));
}

/** A new tab keeps the conversation, and the tooltip shows where the words really lead. */
function link(href: string, label: ReactNode): ReactNode {
  const address = linkAddress(href);
  if (!address) return label;
  return (
    <a href={address} title={address} target="_blank" rel="noopener noreferrer">
      {label}
    </a>
  );
}
