import { useStore } from "@/lib/store";
import { leading } from "./dispatch";
import { Keys } from "./Keys";
import { commands, inOrder } from "./registry";
import { LEADER } from "./strokes";

/** With the focus in a field, an input method would take the next key for itself. */
const takeFocus = (box: HTMLElement | null) => box?.focus({ preventScroll: true });

/** What may follow the leader. It fades in late, so that someone who knows the key never sees it. */
export function LeaderHint() {
  const followers = inOrder(useStore(commands)).filter(({ keys, disabled }) => !disabled && keys?.includes(" "));
  return (
    <section
      ref={takeFocus}
      tabIndex={-1}
      aria-label="Next key"
      onBlur={() => leading.set(undefined)}
      className="fixed inset-x-3 bottom-4 z-40 mx-auto max-h-[80dvh] max-w-4xl overflow-hidden rounded-2xl border bg-raised p-4 shadow-overlay outline-none transition-opacity delay-300 starting:opacity-0 md:left-67"
    >
      <p className="mb-3 flex items-center gap-2 border-b pb-3 text-muted">
        <Keys always of={LEADER} /> and then
        <Keys always of="Escape" className="ml-auto" /> cancels
      </p>
      <ul className="columns-[16rem] gap-8 [column-rule:1px_solid_var(--color-line)]">
        {followers.map(({ id, title, keys = "" }) => (
          <li key={id} className="flex h-7 break-inside-avoid items-center justify-between gap-2">
            <span className="truncate">{title}</span>
            <Keys always of={keys.slice(LEADER.length + 1)} />
          </li>
        ))}
      </ul>
    </section>
  );
}
