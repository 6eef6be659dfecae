import type { Token } from "marked";
import { useEffect, useState, type ReactElement, type ReactNode } from "react";
import { useChat } from "../parts/chat-context.js";
import { Pages } from "../parts/pages.js";
import { extendBlocks, NO_BLOCKS, type Blocks } from "./blocks.js";
import { draw } from "./draw.js";

/** An unfinished block up to this long is drawn again for every token. */
const SHORT_TAIL = 1500;
/** A longer one waits in proportion to its length, so drawing takes a fixed share of the time. */
const CHARACTERS_PER_MS = 120;
const LONGEST_WAIT_MS = 2000;

function createReader(): (text: string) => Blocks {
  let blocks = NO_BLOCKS;
  return (text) => (blocks = extendBlocks(blocks, text));
}

interface MarkdownProps {
  text: string;
  isStreaming: boolean;
}

export function Markdown({ text, isStreaming }: MarkdownProps): ReactElement {
  const [read] = useState(createReader);
  const [drawn, setDrawn] = useState(() => ({ blocks: read(text), isDue: false }));
  let { blocks } = drawn;
  const mayDraw = !isStreaming || drawn.isDue || blocks.tail.length <= SHORT_TAIL;
  if (mayDraw && blocks.text !== text) setDrawn({ blocks: (blocks = read(text)), isDue: false });

  useEffect(() => {
    if (!isStreaming || blocks.tail.length <= SHORT_TAIL) return undefined;
    const wait = Math.min(blocks.tail.length / CHARACTERS_PER_MS, LONGEST_WAIT_MS);
    const timer = setTimeout(() => setDrawn((last) => ({ ...last, isDue: true })), wait);
    return () => clearTimeout(timer);
  }, [blocks, isStreaming]);

  return (
    <div className="ack-chat-markdown">
      <Pages items={blocks.tokens} Item={Block} />
    </div>
  );
}

function Block({ item }: { item: Token }): ReactNode {
  return draw(item, useChat());
}
