import type { ReactNode } from "react";
import type { Fact } from "@/api/types";

/** Its children go beside the key. */
export function FactText({ fact, children }: { fact: Fact; children?: ReactNode }) {
  return (
    <div className="wrap-anywhere min-w-0">
      <p className="flex flex-wrap items-center gap-x-2 font-medium">
        {fact.key}
        {children}
      </p>
      <p className="whitespace-pre-wrap">{fact.text}</p>
    </div>
  );
}
