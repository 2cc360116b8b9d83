import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { kept, useKept } from "@/lib/useKept";

interface Props {
  /** Under which the person's choice is remembered. */
  id: string;
  summary: ReactNode;
  openAtFirst?: boolean;
  /** Stands under the summary while it is closed. */
  hint?: ReactNode;
  children: ReactNode;
}

const keyOf = (id: string) => `open:${id}`;

export const useOpen = (id: string, atFirst = false) => useKept(keyOf(id), atFirst);

/** For when it is next mounted. */
export const setOpen = (id: string) => kept.set(keyOf(id), true);

/** Whether the person has ever opened or closed it. */
export const wasToggled = (id: string) => kept.has(keyOf(id));

export function Toggle(props: { open: boolean; onOpen: (open: boolean) => void; children: ReactNode }) {
  const { open, onOpen, children } = props;
  return (
    <button
      type="button"
      aria-expanded={open}
      onClick={() => onOpen(!open)}
      className="-mx-1.5 flex min-h-7 max-w-[calc(100%+0.75rem)] items-center gap-2 rounded-lg px-1.5 text-left text-muted hover:bg-hover hover:text-ink"
    >
      {children}
      <ChevronRight className={clsx("size-3.5 transition-transform", open && "rotate-90")} />
    </button>
  );
}

/** One line that opens to show more. What is closed is not rendered. */
export function Disclosure({ id, summary, openAtFirst, hint, children }: Props) {
  const [open, onOpen] = useOpen(id, openAtFirst);
  return (
    <div className="min-w-0">
      <Toggle open={open} onOpen={onOpen}>
        {summary}
      </Toggle>
      {open ? <div className="mt-1 mb-1.5 flex flex-col gap-2">{children}</div> : hint}
    </div>
  );
}
