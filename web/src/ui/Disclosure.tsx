import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { useKept } from "@/lib/useKept";

interface Props {
  /** Under which the person's choice is remembered. */
  id: string;
  summary: ReactNode;
  openAtFirst?: boolean;
  children: ReactNode;
}

/** One line that opens to show more. What is closed is not rendered. */
export function Disclosure({ id, summary, openAtFirst = false, children }: Props) {
  const [open, setOpen] = useKept(`open:${id}`, openAtFirst);
  return (
    <div className="min-w-0">
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="-mx-1.5 flex min-h-7 max-w-[calc(100%+0.75rem)] items-center gap-2 rounded-lg px-1.5 text-left text-muted hover:bg-hover hover:text-ink"
      >
        {summary}
        <ChevronRight className={clsx("size-3.5 transition-transform", open && "rotate-90")} />
      </button>
      {open && <div className="mt-1 mb-1.5 flex flex-col gap-2">{children}</div>}
    </div>
  );
}
