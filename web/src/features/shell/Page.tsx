import clsx from "clsx";
import { PanelLeft } from "lucide-react";
import { type ReactNode, use } from "react";
import { usePendingApprovals } from "@/features/approvals/queries";
import { useEveryUnread } from "@/features/attention/unread";
import { PaneContext, useKeptScroll, usePaneName } from "@/features/workspace/pane";
import { useTitle } from "@/lib/useTitle";
import { IconButton } from "@/ui/Button";
import { drawerOpen } from "./drawer";

interface HeaderProps {
  title: string;
  /** In a narrow pane whose tab says the title, the room goes to the rest. */
  crowded?: boolean;
  children?: ReactNode;
}

export function PageHeader({ title, crowded, children }: HeaderProps) {
  const pending = usePendingApprovals().data?.length ?? 0;
  const { focused, underTabs, tools } = use(PaneContext);
  const unread = useEveryUnread().length > 0;
  useTitle([pending > 0 && `(${pending})`, unread && "•", title].filter(Boolean).join(" "), focused);
  return (
    <header
      className={clsx(
        "flex shrink-0 items-center gap-2.5 border-b px-2 @max-md:gap-1.5",
        underTabs ? "h-10 md:pl-3" : "h-12 md:pl-5",
      )}
    >
      <div className="relative flex md:hidden">
        <IconButton icon={PanelLeft} label="Open navigation" onClick={() => drawerOpen.set(true)} />
        {(pending > 0 || unread) && (
          <span className="pointer-events-none absolute top-1 right-1 size-2 rounded-full bg-accent-solid" />
        )}
      </div>
      <h1 className={clsx("truncate font-semibold", crowded && underTabs && "md:@max-2xl:sr-only")}>{title}</h1>
      {children}
      {tools && <div className="flex shrink-0 items-center border-l pl-2 nth-3:ml-auto nth-3:border-0">{tools}</div>}
    </header>
  );
}

interface PageProps {
  title: string;
  /** At the end of the header. */
  actions?: ReactNode;
  /** For columns side by side. */
  wide?: boolean;
  children: ReactNode;
}

export function Page({ title, actions, wide, children }: PageProps) {
  return (
    <>
      <PageHeader title={title}>
        {actions && <div className="ml-auto flex shrink-0 items-center gap-1.5">{actions}</div>}
      </PageHeader>
      <div
        ref={useKeptScroll()}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and Safari gives a scroller no focus itself
        tabIndex={0}
        data-rows
        className="relative min-h-0 flex-1 overflow-y-auto outline-accent/50 -outline-offset-1 focus-visible:outline-1"
      >
        <div className={clsx("column flex flex-col gap-7 py-6 @2xl:py-8", wide && "max-w-6xl")}>{children}</div>
      </div>
    </>
  );
}

interface SectionProps {
  title: string;
  hint?: string;
  action?: ReactNode;
  children: ReactNode;
}

export function Section({ title, hint, action, children }: SectionProps) {
  return (
    <section aria-label={usePaneName(title)} className="flex flex-col gap-3">
      <div className="flex items-end justify-between gap-4">
        <div>
          <h2 className="wrap-anywhere font-semibold text-base">{title}</h2>
          {hint && <p className="text-muted">{hint}</p>}
        </div>
        {action}
      </div>
      {children}
    </section>
  );
}
