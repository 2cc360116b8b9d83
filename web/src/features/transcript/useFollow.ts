import { type RefObject, useCallback, useLayoutEffect, useRef, useState } from "react";

/** How near the end, in pixels, still counts as being there. */
const AT_END = 8;
/** Scrolling down this near the end catches up with it, even while it moves. */
const CATCH_UP = 64;

/** Keeps a scroller at its end as its content grows, until the person scrolls up or opens something to read it. */
export function useFollow(scroller: RefObject<HTMLElement | null>, content: RefObject<HTMLElement | null>) {
  const [following, setFollowing] = useState(true);
  const current = useRef(true);
  const follow = useCallback((value: boolean) => {
    current.current = value;
    setFollowing(value);
  }, []);

  useLayoutEffect(() => {
    const view = scroller.current;
    if (!view || !content.current) return;
    const distance = () => view.scrollHeight - view.scrollTop - view.clientHeight;
    let last = { top: view.scrollTop, height: view.scrollHeight };
    const remember = () => {
      last = { top: view.scrollTop, height: view.scrollHeight };
    };

    const sizes = new ResizeObserver(() => {
      if (current.current) view.scrollTop = view.scrollHeight;
      else if (distance() < 1) follow(true);
      remember();
    });
    sizes.observe(view);
    sizes.observe(content.current);

    const life = new AbortController();
    const options = { signal: life.signal, passive: true };
    const onScroll = () => {
      // The position also falls when the content shrinks, which is not the person's doing.
      const byPerson = view.scrollTop - last.top < Math.min(0, view.scrollHeight - last.height);
      if (byPerson && distance() > AT_END) follow(false);
      else if (view.scrollTop > last.top && distance() < CATCH_UP) follow(true);
      remember();
    };
    // Fast output would pull the view back down before a small scroll had any effect.
    const onWheel = (event: WheelEvent) => event.deltaY < 0 && view.scrollTop > 0 && follow(false);
    const onClick = ({ target }: MouseEvent) =>
      target instanceof Element && target.closest('[aria-expanded="false"]') && follow(false);
    view.addEventListener("scroll", onScroll, options);
    view.addEventListener("wheel", onWheel, options);
    view.addEventListener("click", onClick, options);
    return () => {
      sizes.disconnect();
      life.abort();
    };
  }, [scroller, content, follow]);

  const toEnd = useCallback(() => {
    follow(true);
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, [scroller, follow]);

  return { following, toEnd };
}
