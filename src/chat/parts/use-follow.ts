import { useCallback, useEffect, useRef, useState, type RefObject } from "react";

/** This close to the end counts as at the end. */
const NEAR_PX = 24;
const CARD_MARGIN_PX = 12;

interface Follow {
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
  const place = useRef({ follows: true, top: 0, kept: null as Element | null });
  const [isBehind, setBehind] = useState(false);

  const onScroll = useCallback(() => {
    const box = scroller.current;
    if (!box?.clientHeight) return;
    const left = box.scrollHeight - box.clientHeight - box.scrollTop;
    const moved = box.scrollTop - place.current.top;
    // New text also opens a gap, so only the reader's own move starts or ends the following.
    if (left < 1.5 || (moved > 0 && left < NEAR_PX)) place.current.follows = true;
    else if (moved < 0) place.current.follows = false;
    place.current.top = box.scrollTop;
    setBehind(!place.current.follows && left >= NEAR_PX);
  }, []);

  const follow = useCallback(() => {
    const box = scroller.current;
    onScroll();
    if (!box || !place.current.follows) return;
    const { kept } = place.current;
    const end = box.scrollHeight - box.clientHeight;
    const above = kept?.isConnected
      ? kept.getBoundingClientRect().top - box.getBoundingClientRect().top
      : Infinity;
    const limit = box.scrollTop + above - CARD_MARGIN_PX;
    box.scrollTop = Math.min(end, limit);
    place.current.top = box.scrollTop;
    if (limit >= end) return;
    Object.assign(place.current, { follows: false, kept: null });
    onScroll();
  }, [onScroll]);

  useEffect(() => {
    const box = scroller.current;
    // jsdom, in which hosts run their own tests, has no layout to observe.
    if (!box?.firstElementChild || typeof ResizeObserver === "undefined") return undefined;
    const observer = new ResizeObserver(follow);
    observer.observe(box);
    observer.observe(box.firstElementChild);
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
