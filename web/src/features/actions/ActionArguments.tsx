import type { Proposal } from "@/api/types";
import { revealHidden } from "@/features/content/Code";

/** Whole, and as plain text: this is what a person consents to. */
export function ActionArguments({ values, fields }: { values: Proposal["arguments"]; fields?: Proposal["fields"] }) {
  const entries = Object.entries(values);
  if (entries.length === 0) return null;
  return (
    <dl className="divide-y rounded-lg border bg-sunken">
      {entries.map(([name, value]) => (
        <div key={name} className="wrap-anywhere px-3 py-2">
          <dt className="text-muted text-xs first-letter:uppercase">
            {fields?.find((field) => field.name === name)?.label ?? revealHidden(name)}
          </dt>
          <dd className="whitespace-pre-wrap text-ink">{revealHidden(value)}</dd>
        </div>
      ))}
    </dl>
  );
}
