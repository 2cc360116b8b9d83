export interface DiffLine {
  kind: "added" | "removed" | "same" | "note";
  text: string;
  /** In the new file, or for a removed line in the old one. Absent where the hunk does not say. */
  number?: number;
}

const HEADER = /^@@ -(\d+)(?:,\d+)? \+(\d+)/;

/** Reads unified hunks that have no file headers. */
export function diffLines(diff: string): DiffLine[] {
  if (!diff) return [];
  const lines: DiffLine[] = [];
  let at: { before: number; after: number } | undefined;
  for (const line of diff.replace(/\n$/, "").split("\n")) {
    const text = line.slice(1);
    if (line.startsWith("@@")) {
      const header = HEADER.exec(line);
      at = header ? { before: Number(header[1]), after: Number(header[2]) } : undefined;
      if (lines.length > 0) lines.push({ kind: "note", text: "⋯" });
    } else if (line.startsWith("\\")) {
      lines.push({ kind: "note", text: text.trim() });
    } else if (line.startsWith("+")) {
      lines.push({ kind: "added", text, number: at && at.after++ });
    } else if (line.startsWith("-")) {
      lines.push({ kind: "removed", text, number: at && at.before++ });
    } else {
      if (at) at.before++;
      lines.push({ kind: "same", text, number: at && at.after++ });
    }
  }
  return lines;
}
