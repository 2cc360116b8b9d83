import {
  type CSSProperties,
  type KeyboardEvent,
  type Ref,
  useEffect,
  useImperativeHandle,
  useMemo,
  useRef,
  useState,
} from "react";
import { v4 as uuid } from "uuid";
import { Virtualizer, type VirtualizerHandle } from "virtua";
import { languageOf, useHighlighter } from "@/features/content/Code";
import { diffLines, type Pair, sideBySide } from "@/features/content/hunks";
import { useStore } from "@/lib/store";
import { CommentCard, CommentEditor } from "./CommentCard";
import { type LineComment, placeOf, quotation, renumbered, surroundings, whichLines } from "./comments";
import { type Cursor, Grid, type Side } from "./cursor";
import { DiffCell } from "./DiffCell";
import { painter } from "./paint";
import type { Review } from "./useReview";

const PAGE = 20;
const STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: PAGE,
  PageUp: -PAGE,
  End: Number.POSITIVE_INFINITY,
  Home: Number.NEGATIVE_INFINITY,
};
const SIDES: Record<string, Side> = { ArrowLeft: 0, ArrowRight: 1 };

export interface DiffKeys {
  press(event: KeyboardEvent): void;
}

interface Props {
  ref: Ref<DiffKeys>;
  path: string;
  hunks: string;
  split: boolean;
  /** Whether it is of the working tree, whose numbers are the ones that the agent will find. */
  current: boolean;
  review: Review;
  /** Gives the focus back to the box that this scrolls in. */
  onRest: () => void;
}

/** A file's diff with its comments. Only the rows in sight exist, so the box around it takes the focus and the keys. */
export function DiffLines({ ref, path, hunks, split, current, review, onRest }: Props) {
  const lines = useMemo(() => diffLines(hunks), [hunks]);
  const pairs = useMemo(() => sideBySide(lines), [lines]);
  const grid = useMemo(
    () => new Grid(lines, split ? pairs : lines.map((_, at): Pair => [at, at])),
    [lines, pairs, split],
  );
  const language = languageOf(path);
  const highlighter = useHighlighter(language);
  const paint = useMemo(
    () => painter(lines, pairs, (texts) => highlighter?.tokensByLine(texts, language)),
    [lines, pairs, highlighter, language],
  );
  const widest = useMemo(
    () => lines.reduce((most, line) => Math.max(most, line.number ?? 0, line.before ?? 0), 99),
    [lines],
  );

  const list = useRef<VirtualizerHandle>(null);
  const [moved, setCursor] = useState<Cursor>();
  const cursor = moved && lines[moved.line] && lines[moved.anchor] ? moved : grid.start();
  /** A comment is stored only once it has words. */
  const [opened, setOpened] = useState<LineComment>();
  const stored = useStore(review.comments);
  const editing = stored.find(({ id }) => id === opened?.id) ?? (opened && { ...opened, text: "" });
  const placed = useMemo(() => {
    const unstored = opened && !stored.some(({ id }) => id === opened.id) ? [opened] : [];
    const mine = [...stored.filter((comment) => comment.path === path), ...unstored];
    return mine.map((comment) => ({ comment, line: placeOf(comment, lines) }));
  }, [stored, opened, path, lines]);
  const rowOfEditor = grid.rowOf(placed.find(({ comment }) => comment.id === opened?.id)?.line ?? 0);

  // biome-ignore lint/correctness/useExhaustiveDependencies: only a file that has just been opened is scrolled
  useEffect(() => {
    const first = grid.rowOf(cursor.line);
    if (first > PAGE) list.current?.scrollToIndex(first, { align: "center" });
  }, []);

  useEffect(() => {
    for (const each of review.comments.get()) {
      const moved = current && each.path === path && renumbered(each, lines);
      if (moved) review.put(moved);
    }
  }, [review, current, path, lines]);

  const comment = (at: Cursor) => {
    const selected = grid.selection(at);
    const last = selected.at(-1);
    if (!last) return;
    const existing = at.line === at.anchor ? placed.find(({ line }) => line === at.line)?.comment : undefined;
    setCursor(at);
    const around = surroundings(lines, lines.indexOf(last));
    setOpened(existing ?? { id: uuid(), path, lines: quotation(selected), around, text: "" });
  };
  const change = (changed: LineComment) => (changed.text ? review.put(changed) : review.remove(changed));
  const finish = () => {
    if (editing && !editing.text.trim()) review.remove(editing);
    setOpened(undefined);
    onRest();
  };

  useImperativeHandle(ref, () => ({
    press(event) {
      const [step, side] = [STEPS[event.key], split ? SIDES[event.key] : undefined];
      if (step !== undefined || side !== undefined) {
        const next = grid.move(cursor, step ?? 0, side ?? cursor.side, event.shiftKey);
        setCursor(next);
        list.current?.scrollToIndex(grid.rowOf(next.line), { align: "nearest" });
      } else if (event.key === "Enter" || event.key.toLowerCase() === "c") comment(cursor);
      else return;
      event.preventDefault();
    },
  }));

  const cards = (wanted: (line?: number) => boolean) =>
    placed
      .filter(({ line }) => wanted(line))
      .map(({ comment: each, line }) =>
        each.id === editing?.id ? (
          <CommentEditor key={each.id} comment={editing} onChange={change} onDone={finish} />
        ) : (
          <CommentCard
            key={each.id}
            comment={each}
            about={line === undefined ? "No longer in this diff:" : undefined}
            onEdit={() => setOpened(each)}
            onDelete={() => {
              review.remove(each);
              onRest();
            }}
          />
        ),
      );

  const cell = (row: number, at: number | undefined, side: Side, columns: ("old" | "new")[]) => {
    const line = lines[at ?? -1];
    if (at === undefined || !line) return <div className="bg-sunken" />;
    const pointed = (extend: boolean) => ({ line: at, anchor: extend ? cursor.anchor : at, side });
    return (
      <DiffCell
        line={line}
        pieces={paint(at)}
        columns={columns}
        selected={grid.isSelected(cursor, row, at, side)}
        onPoint={(extend) => setCursor(pointed(extend))}
        onComment={(extend) => comment(pointed(extend))}
      />
    );
  };

  const style = { "--digits": `${String(widest).length + 1.5}ch` } as CSSProperties;
  const here = lines[cursor.line];
  return (
    <>
      <Virtualizer ref={list} data={grid.rows} keepMounted={opened && grid.rows[rowOfEditor] ? [rowOfEditor] : []}>
        {([left, right], row) => (
          <div key={row} style={style}>
            {row === 0 && cards((line) => line === undefined)}
            {split && (left !== right || lines[left ?? -1]?.kind !== "note") ? (
              <div className="grid grid-cols-2 divide-x">
                {cell(row, left, 0, ["old"])}
                {cell(row, right, 1, ["new"])}
              </div>
            ) : (
              cell(row, left, cursor.side, ["old", "new"])
            )}
            {cards((line) => line !== undefined && (line === left || line === right))}
          </div>
        )}
      </Virtualizer>
      <p aria-live="polite" className="sr-only top-0">
        {moved && here && `${here.kind === "added" ? "added " : ""}${whichLines([here])}: ${here.text.slice(0, 200)}`}
      </p>
    </>
  );
}
