import type { DiffLine, Pair } from "@/features/content/hunks";

export type Side = 0 | 1;

/** The line that keys act on, and where a selection of several began. Both are places in the diff's lines. */
export interface Cursor {
  line: number;
  anchor: number;
  side: Side;
}

/** A diff as rows of one or two cells, and the ways a cursor moves over them. */
export class Grid {
  private readonly rowOfLine: number[] = [];

  constructor(
    readonly lines: DiffLine[],
    readonly rows: Pair[],
  ) {
    for (const [row, pair] of rows.entries())
      for (const line of pair) if (line !== undefined) this.rowOfLine[line] = row;
  }

  rowOf(line: number) {
    return this.rowOfLine[line] ?? 0;
  }

  /** On the first line that changed. */
  start(): Cursor {
    const line = Math.max(
      0,
      this.lines.findIndex(({ kind }) => kind === "added" || kind === "removed"),
    );
    return { line, anchor: line, side: this.lines[line]?.kind === "removed" ? 0 : 1 };
  }

  /** Skips notes, crosses over where its own side is empty, and stops at either end. */
  move(cursor: Cursor, rows: number, side: Side, extend: boolean): Cursor {
    const from = this.rowOf(cursor.line);
    const target = Math.max(0, Math.min(this.rows.length - 1, from + rows));
    const onward = Math.sign(rows) || 1;
    const line = this.search(target, onward, side) ?? this.search(target, -onward, side) ?? cursor.line;
    return { line, anchor: extend ? cursor.anchor : line, side };
  }

  /** In two columns a selection holds whole rows, old lines and new. */
  selection({ line, anchor }: Cursor): DiffLine[] {
    const [first = 0, last = 0] = [this.rowOf(line), this.rowOf(anchor)].sort((a, b) => a - b);
    const holds = (at: number) => (line === anchor ? at === line : this.rowOf(at) >= first && this.rowOf(at) <= last);
    return this.lines.filter((each, at) => each.kind !== "note" && holds(at));
  }

  isSelected({ line, anchor, side }: Cursor, row: number, at: number, column: Side) {
    if (line !== anchor) return (row - this.rowOf(line)) * (row - this.rowOf(anchor)) <= 0;
    return at === line && (this.lines[at]?.kind !== "same" || column === side);
  }

  private search(from: number, step: number, side: Side) {
    for (let row = from; this.rows[row]; row += step) {
      const found = [this.rows[row]?.[side], this.rows[row]?.[1 - side]].find(
        (at) => this.lines[at ?? -1]?.number !== undefined,
      );
      if (found !== undefined) return found;
    }
    return undefined;
  }
}
