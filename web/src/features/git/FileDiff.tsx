import { useQuery } from "@tanstack/react-query";
import { Columns2, FoldVertical, Rows2, UnfoldVertical } from "lucide-react";
import { type KeyboardEvent, type RefObject, useEffect, useLayoutEffect, useRef, useState } from "react";
import { cache } from "@/api/cache";
import type { Chat, GitFile } from "@/api/types";
import { useCommands } from "@/features/commands/registry";
import { revealHidden } from "@/features/content/Code";
import { usePaneFocused } from "@/features/workspace/pane";
import { Shelf } from "@/lib/storage";
import { IconButton } from "@/ui/Button";
import { Badge, Callout, Loaded } from "@/ui/States";
import { type DiffKeys, DiffLines } from "./DiffLines";
import { type Comparison, hasLines, patchQuery } from "./queries";
import type { Review } from "./useReview";

const REM_FOR_TWO_COLUMNS = 44;
const preferences = new Shelf<boolean>("diff");

const TYPES = { text: "", binary: "", link: "symbolic link", submodule: "submodule", repository: "" };

function whyNoLines(file: GitFile) {
  const { type, state, executable } = file;
  if (hasLines(file)) return "There are no lines to show. The file may have changed since the list was read.";
  if (type === "repository") return "This folder is a repository of its own, so its files are not compared.";
  if (type === "binary") return "This file is binary, or larger than 16 MiB, so its lines are not compared.";
  if (state === "renamed") return "Renamed, with the same content.";
  if (state === "conflicted") return "Git holds this file as conflicted, though it reads as in the last commit.";
  return executable === undefined ? "This file is empty." : "Only its permissions have changed.";
}

function useRoomForTwo(box: RefObject<HTMLElement | null>) {
  const [room, setRoom] = useState(false);
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    const measure = () => {
      const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
      setRoom(element.offsetWidth >= REM_FOR_TWO_COLUMNS * rem);
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, [box]);
  return room;
}

interface Props {
  chat: Chat;
  comparison: Comparison;
  file: GitFile;
  /** Fetched ahead, so that going on to it takes no time. */
  next?: GitFile;
  review: Review;
  box: RefObject<HTMLDivElement | null>;
  onStep: (files: number) => void;
}

export function FileDiff({ chat, comparison, file, next, review, box, onStep }: Props) {
  const [wholeFile, setWholeFile] = useState<string>();
  const whole = wholeFile === file.path;
  const [unified, setUnified] = useState(() => preferences.get("unified") ?? false);
  const twoSided = hasLines(file) && file.state !== "added" && file.state !== "deleted";
  const splittable = useRoomForTwo(box) && twoSided;
  const patch = useQuery(patchQuery(chat, comparison, file, whole));
  const keys = useRef<DiffKeys>(null);
  const shown = `${whole} ${file.path}`;

  // biome-ignore lint/correctness/useExhaustiveDependencies: once for each file, after its own diff has come
  useEffect(() => {
    if (next && hasLines(next) && !patch.isLoading) cache.prefetchQuery(patchQuery(chat, comparison, next, false));
  }, [next?.path, patch.isLoading]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each diff starts at its top
  useLayoutEffect(() => void box.current?.scrollTo(0, 0), [shown]);

  const layout = {
    title: unified ? "Show side by side" : "Show unified",
    icon: unified ? Columns2 : Rows2,
    run: () => {
      preferences.put("unified", !unified);
      setUnified(!unified);
    },
  };
  const extent = {
    title: whole ? "Show only the changes" : "Show the whole file",
    icon: whole ? FoldVertical : UnfoldVertical,
    run: () => setWholeFile(whole ? undefined : file.path),
  };
  const switches = [...(twoSided ? [extent] : []), ...(splittable ? [layout] : [])];
  useCommands(
    switches.map((each, index) => ({ id: `changes.switch.${index}`, group: "Changes", keywords: "diff", ...each })),
    usePaneFocused(),
  );

  const press = (event: KeyboardEvent) => {
    if (event.target !== box.current || event.defaultPrevented || event.metaKey) return;
    // Many layouts need AltGr for a bracket.
    const step = { "]": 1, "[": -1 }[event.key];
    if (step) onStep(step);
    else if (!event.ctrlKey && !event.altKey) keys.current?.press(event);
  };

  return (
    <div className="flex min-h-0 min-w-0 flex-1 flex-col">
      <div className="flex min-h-9 shrink-0 items-center gap-2 border-b bg-sunken py-1 pr-1.5 pl-3">
        <h2 className="wrap-anywhere line-clamp-2 min-w-0 flex-1 font-mono text-xs">
          {file.oldPath && <span className="text-muted">{revealHidden(file.oldPath)} → </span>}
          {revealHidden(file.path)}
        </h2>
        {file.state === "conflicted" && <Badge tone="bad">conflicts</Badge>}
        {TYPES[file.type] && <Badge>{TYPES[file.type]}</Badge>}
        {file.executable !== undefined && <Badge>{file.executable ? "now executable" : "no longer executable"}</Badge>}
        {switches.map(({ title, icon, run }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a switch keeps the focus when its title changes
          <IconButton key={index} small icon={icon} label={title} onClick={run} />
        ))}
      </div>
      {/* biome-ignore lint/a11y/useSemanticElements: it is no form */}
      <div
        ref={box}
        role="group"
        aria-label={`Diff of ${file.path}`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and takes the keys for its lines
        tabIndex={0}
        data-autofocus
        onKeyDown={press}
        className="group/diff relative min-h-0 flex-1 overflow-y-auto font-mono text-xs leading-5 -outline-offset-2 [overflow-anchor:none] focus-visible:outline-1 has-[[data-number]]:outline-none"
      >
        {hasLines(file) && patch.data?.hunks !== "" ? (
          <Loaded query={patch} label="the diff">
            {({ hunks }) => (
              <DiffLines
                key={shown}
                ref={keys}
                path={file.path}
                current={!comparison.from}
                hunks={hunks}
                split={splittable && !unified}
                review={review}
                onRest={() => box.current?.focus({ preventScroll: true })}
              />
            )}
          </Loaded>
        ) : (
          <p className="px-6 py-12 text-center font-sans text-muted text-sm">{whyNoLines(file)}</p>
        )}
      </div>
      {patch.data?.cut && (
        <div className="border-t p-2">
          <Callout tone="quiet">Only the first 2 MiB of this diff are shown.</Callout>
        </div>
      )}
    </div>
  );
}
