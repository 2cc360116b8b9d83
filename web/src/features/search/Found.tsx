import type { ComponentProps, ReactNode } from "react";
import { hasStatus } from "@/api/problem";
import { Section } from "@/features/shell/Page";
import { Loaded, Vacant } from "@/ui/States";

interface Props<T> {
  query: ComponentProps<typeof Loaded<T>>["query"];
  noun: string;
  children: (found: T) => ReactNode;
}

/** What a search result led to, above a list in which it could be pages away. */
export function Found<T>({ query, noun, children }: Props<T>) {
  return (
    <Section title="From your search">
      {hasStatus(query.error, 404) ? (
        <Vacant>This {noun} has been deleted.</Vacant>
      ) : (
        <Loaded query={query} label={`the ${noun}`}>
          {children}
        </Loaded>
      )}
    </Section>
  );
}
