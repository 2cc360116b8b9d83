import clsx from "clsx";
import { MessageSquare } from "lucide-react";
import { type KeyboardEvent, useEffect, useId, useRef } from "react";
import { Virtualizer, type VirtualizerHandle } from "virtua";
import type { GitFile } from "@/api/types";
import { LineCounts } from "@/features/content/LineCounts";
import { FileName } from "./FileName";
import { hasLines } from "./queries";

interface Props {
  files: GitFile[];
  at: number;
  commented: Set<string>;
  onChoose: (index: number) => void;
  /** Goes on to the chosen file's diff. */
  onEnter: () => void;
}

export function FileList({ files, at, commented, onChoose, onEnter }: Props) {
  const id = useId();
  const list = useRef<VirtualizerHandle>(null);
  useEffect(() => void list.current?.scrollToIndex(at, { align: "nearest" }), [at]);
  const press = (event: KeyboardEvent) => {
    const next = { ArrowDown: at + 1, ArrowUp: at - 1, PageDown: at + 10, PageUp: at - 10, Home: 0, End: files.length }[
      event.key
    ];
    if (next !== undefined) onChoose(next);
    else if (event.key === "Enter") onEnter();
    else return;
    event.preventDefault();
  };
  return (
    <div
      role="listbox"
      aria-label="Changed files"
      aria-activedescendant={`${id}-${at}`}
      tabIndex={0}
      onKeyDown={press}
      style={{ flexBasis: `${files.length * 1.75 + 0.5}rem` }}
      className="min-h-0 shrink grow overflow-y-auto p-1 -outline-offset-2"
    >
      <Virtualizer ref={list} data={files} keepMounted={[at]}>
        {(file, index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the list takes the keys
          <div
            key={file.path}
            id={`${id}-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === at}
            aria-setsize={files.length}
            aria-posinset={index + 1}
            onClick={() => onChoose(index)}
            className={clsx(
              "flex h-7 cursor-pointer items-center gap-2 rounded-md px-2 outline-none",
              index === at ? "bg-selected" : "hover:bg-hover",
            )}
          >
            <FileName file={file} />
            {commented.has(file.path) && (
              <MessageSquare role="img" aria-label="has comments" className="size-3 text-accent" />
            )}
            {hasLines(file) && <LineCounts {...file} />}
          </div>
        )}
      </Virtualizer>
    </div>
  );
}
