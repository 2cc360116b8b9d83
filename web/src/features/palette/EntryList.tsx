import type { LucideIcon } from "lucide-react";
import { type ReactNode, useId, useLayoutEffect, useState } from "react";
import { Spinner } from "@/ui/Button";
import { Problem } from "@/ui/States";
import { LIST_ID, type ListProps } from "./Palette";

export interface Entry {
  id: string;
  title: string;
  keywords?: string;
  icon?: LucideIcon;
  /** Follows the title. */
  detail?: string;
  /** At the end of the row. */
  aside?: ReactNode;
  /** Takes the place of all the above. */
  content?: ReactNode;
  open: (beside: boolean) => unknown;
}

export interface Section {
  name: string;
  entries: Entry[];
}

interface Props extends ListProps {
  sections: Section[];
  /** A better first entry may yet come, so Enter waits. */
  unsure?: boolean;
  error?: Error | null;
}

function Line({ entry: { icon: Icon, title, detail, aside } }: { entry: Entry }) {
  return (
    <>
      <span className="size-4 shrink-0 text-muted">{Icon && <Icon />}</span>
      <span className="truncate">{title}</span>
      <span className="min-w-0 flex-1 truncate text-muted text-xs">{detail}</span>
      {aside}
    </>
  );
}

/** The choice stays with its entry when others arrive around it. */
export function EntryList({ sections, unsure, error, request, onHeard, onActive, onChosen }: Props) {
  const prefix = useId();
  const entries = sections.flatMap((section) => section.entries);
  const [picked, setPicked] = useState<{ query: string; id?: string }>();
  const pick = (entry?: Entry) => setPicked({ query: request.query, id: entry?.id });
  const at = picked?.query === request.query ? entries.findIndex(({ id }) => id === picked.id) : -1;
  const waiting = at < 0 && unsure;
  const active = waiting ? undefined : entries.at((Math.max(at, 0) + request.steps) % entries.length);
  const activeId = active && prefix + active.id;

  useLayoutEffect(() => {
    if (waiting || (request.steps === 0 && !request.open)) return;
    pick(active);
    onHeard();
    if (request.open && active) onChosen(() => active.open(request.open === "beside"));
  });
  useLayoutEffect(() => {
    onActive(activeId);
    if (activeId) document.getElementById(activeId)?.scrollIntoView({ block: "nearest" });
  }, [activeId, onActive]);

  const option = (entry: Entry) => (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the focus stays in the field, which takes the keys
    <div
      key={entry.id}
      id={prefix + entry.id}
      role="option"
      aria-selected={entry === active}
      onPointerMove={({ movementX, movementY }) => (movementX || movementY) && entry !== active && pick(entry)}
      onMouseDown={(event) => event.preventDefault()}
      onClick={({ ctrlKey, metaKey }) => onChosen(() => entry.open(ctrlKey || metaKey))}
      className="flex min-h-8.5 cursor-pointer scroll-mt-9 scroll-mb-1.5 items-center gap-2.5 rounded-lg px-2.5 aria-selected:bg-selected pointer-coarse:min-h-11"
    >
      {entry.content ?? <Line entry={entry} />}
    </div>
  );

  return (
    <>
      {entries.length > 0 && (
        <div id={LIST_ID} role="listbox" aria-label="Results" className="min-h-0 overflow-y-auto px-1.5 pb-1.5">
          {sections
            .filter((section) => section.entries.length > 0)
            .map(({ name, entries }) => (
              // biome-ignore lint/a11y/useSemanticElements: a list box holds groups, and no fieldsets
              <div key={name} role="group" aria-label={name}>
                <p aria-hidden className="px-2.5 pt-2.5 pb-1 font-medium text-muted text-xs">
                  {name}
                </p>
                {entries.map(option)}
              </div>
            ))}
        </div>
      )}
      {entries.length === 0 && (
        <p role="status" className="wrap-anywhere flex justify-center px-4 py-10 text-muted">
          {waiting ? <Spinner /> : `Nothing matches “${request.query.trim()}”.`}
        </p>
      )}
      {error && (
        <div className="p-1.5">
          <Problem error={error} />
        </div>
      )}
    </>
  );
}
