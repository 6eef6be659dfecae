import { useCallback, useEffect, useRef, useState, type RefObject } from "react";

/** This close to the end counts as at the end. */
const NEAR_PX = 24;
const CARD_MARGIN_PX = 12;

interface Follow {
  /** For the scrolling box. Its child is a spacer, and the spacer's child is the content. */
  scroller: RefObject<HTMLDivElement | null>;
  isBehind: boolean;
  onScroll: () => void;
  toEnd: () => void;
  /** Following will stop before the top of this element leaves the view. */
  keepInView: (element: Element | null) => void;
}

/** Keeps the end of a thread in view, but only while the reader is there. */
export function useFollow(): Follow {
  const scroller = useRef<HTMLDivElement>(null);
  const place = useRef({ follows: true, top: 0, height: 0, kept: null as Element | null });
  const [isBehind, setBehind] = useState(false);

  const onScroll = useCallback(() => {
    const box = scroller.current;
    const now = place.current;
    if (!box?.clientHeight) return;
    const left = box.scrollHeight - box.clientHeight - box.scrollTop;
    // A box that grows is scrolled up by the browser, not by the reader.
    const moved = box.scrollTop - Math.min(now.top, now.height - box.clientHeight);
    // New text also opens a gap, so only the reader's own move starts or ends the following.
    if (left < 1.5 || (moved > 0 && left < NEAR_PX)) now.follows = true;
    else if (moved <= -1) now.follows = false;
    now.top = box.scrollTop;
    box.style.overflowAnchor = now.follows ? "none" : "";
    setBehind(!now.follows && left >= NEAR_PX);
  }, []);

  const follow = useCallback(() => {
    const box = scroller.current;
    const spacer = box?.firstElementChild as HTMLElement | null | undefined;
    const now = place.current;
    if (!box?.clientHeight || !spacer) return;
    onScroll();
    // The height is held between calls. Otherwise a card that shrinks to a receipt, with a reply
    // right after it, would look like the reader scrolling up.
    now.height = (spacer.firstElementChild as HTMLElement).offsetHeight;
    spacer.style.setProperty("min-block-size", `${now.height}px`);
    if (now.follows) {
      const end = box.scrollHeight - box.clientHeight;
      const above = now.kept?.isConnected
        ? now.kept.getBoundingClientRect().top - box.getBoundingClientRect().top
        : Infinity;
      const limit = Math.max(0, box.scrollTop + above - CARD_MARGIN_PX);
      box.scrollTop = Math.min(end, limit);
      if (limit < end) Object.assign(now, { follows: false, kept: null });
    }
    now.top = box.scrollTop;
    onScroll();
  }, [onScroll]);

  useEffect(() => {
    const box = scroller.current;
    const content = box?.firstElementChild?.firstElementChild;
    // jsdom, in which hosts run their own tests, has no layout to observe.
    if (!box || !content || typeof ResizeObserver === "undefined") return undefined;
    const observer = new ResizeObserver(follow);
    observer.observe(box);
    observer.observe(content);
    return () => observer.disconnect();
  }, [follow]);

  return {
    scroller,
    isBehind,
    onScroll,
    toEnd: useCallback(() => {
      onScroll();
      Object.assign(place.current, { follows: true, kept: null });
      follow();
    }, [follow, onScroll]),
    keepInView: useCallback((element) => void (place.current.kept = element), []),
  };
}
