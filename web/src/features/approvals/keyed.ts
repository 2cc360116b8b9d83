import { type RefObject, useLayoutEffect, useRef } from "react";
import { usePaneFocused } from "@/features/workspace/pane";
import { createStore, useSelected } from "@/lib/store";

export const VERDICT_KEYS = { approve: "Mod+Shift+Y", deny: "Mod+Shift+D" };

/** A key pressed sooner than this after a card came under the keys was meant for something else. */
const NOTICED_AFTER = 700;

/** What each key does to a card. One that is missing does nothing. */
export type Verdicts = Partial<Record<keyof typeof VERDICT_KEYS, () => void>>;

interface Card {
  form: HTMLElement;
  verdicts: RefObject<Verdicts>;
}

/** The cards that are in view in the focused pane. A card whose content changes leaves, and comes back as another. */
const inView = new Set<Card>();
/** The one that the keys act on. */
const armed = createStore<Card | undefined>(undefined);
let aimedAt: Card | undefined;
let arming: ReturnType<typeof setTimeout> | undefined;

/** The card that holds the focus, or else the uppermost. One that holds it out of view leaves the keys with none. */
function choose() {
  if (document.hidden) return undefined;
  const focused = document.activeElement?.closest("[data-card]");
  if (focused) return [...inView].find(({ form }) => form === focused);
  const top = ({ form }: Card) => form.getBoundingClientRect().top;
  return [...inView].sort((a, b) => top(a) - top(b))[0];
}

function aim() {
  const card = choose();
  if (card === aimedAt) return;
  aimedAt = card;
  armed.set(undefined);
  clearTimeout(arming);
  arming = setTimeout(() => armed.set(card), NOTICED_AFTER);
}

document.addEventListener("focusin", aim);
document.addEventListener("visibilitychange", aim);

export function decideByKey(verdict: keyof Verdicts) {
  aim();
  armed.get()?.verdicts.current[verdict]?.();
}

/**
 * Puts a card under the keys while its `foot` is in view, and says whether they act on it now.
 *
 * @param shown changes whenever what the card shows does
 */
export function useKeyed(foot: RefObject<HTMLElement | null>, shown: string, verdicts: Verdicts) {
  const focused = usePaneFocused();
  const latest = useRef(verdicts);
  // biome-ignore lint/correctness/useExhaustiveDependencies: consent is for what was shown, so a change starts over
  useLayoutEffect(() => {
    const form = foot.current?.closest("form");
    if (!focused || !form || !foot.current) return;
    const card = { form, verdicts: latest };
    const see = (seen: boolean) => {
      if (seen) inView.add(card);
      else inView.delete(card);
      aim();
    };
    const watcher = new IntersectionObserver((changes) => see((changes.at(-1)?.intersectionRatio ?? 0) >= 0.9), {
      threshold: 0.9,
    });
    watcher.observe(foot.current);
    return () => {
      watcher.disconnect();
      see(false);
    };
  }, [foot, focused, shown]);
  useLayoutEffect(() => {
    latest.current = verdicts;
  });
  return useSelected(armed, (card) => card?.verdicts === latest);
}
