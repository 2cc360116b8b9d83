import { Link, type LinkProps } from "@tanstack/react-router";

interface Tab {
  to: LinkProps["to"];
  label: string;
  /** It stands for the addresses below its own, too. */
  below?: boolean;
}

/** The parts of a page, each at an address of its own. */
export function PageTabs({ label, tabs }: { label: string; tabs: readonly Tab[] }) {
  return (
    <nav aria-label={label} className="-mb-1 flex flex-wrap gap-x-5 gap-y-2 border-b @max-md:gap-x-4">
      {tabs.map(({ to, label, below }) => (
        <Link
          key={to}
          to={to}
          activeOptions={{ exact: !below }}
          className="-mb-px border-transparent border-b-2 pb-2 font-medium text-muted hover:text-ink aria-[current=page]:border-accent aria-[current=page]:text-ink"
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}
