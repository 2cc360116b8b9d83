import { expect, it } from "vitest";
import { diffLines } from "@/features/content/hunks";
import { placeOf, quotation, reviewMessage, surroundings } from "./comments";

const lines = diffLines("@@ -7,2 +7,3 @@\n }\n-old\r\n+new\n+}\n");
const on = (path: string, from: number, to: number) => ({
  id: path,
  path,
  lines: lines.slice(from, to),
  around: surroundings(lines, to - 1),
  text: " Why? ",
});

it("words one message, with paths from the agent's folder", () => {
  expect(reviewMessage([on("web/src/b.md", 1, 4), on("api/a.ts", 1, 2)], "web/")).toBe(
    [
      "Please address these comments on the changes.",
      "../api/a.ts, removed line 8:\n> -old\n\nWhy?",
      "src/b.md, lines 8–9:\n> -old\n> +new\n> +}\n\nWhy?",
    ].join("\n\n"),
  );
});

it("follows its line when that moves, and lets go when it changes", () => {
  const comment = on("a", 3, 4);
  expect(placeOf(comment, lines)).toBe(3);
  expect(placeOf(comment, diffLines("@@ -8 +7,2 @@\n other\n+}\n@@ -20 +21,2 @@\n+new\n+}\n"))).toBe(4);
  expect(placeOf(comment, diffLines("@@ -209 +209,2 @@\n other\n+}\n"))).toBeUndefined();
  expect(placeOf(comment, diffLines("@@ -9 +9 @@\n-}\n+};\n"))).toBeUndefined();
});

it("keeps both ends of a long selection, and still finds a long line", () => {
  const long = diffLines(`@@ -0,0 +1,500 @@\n${`+${"x".repeat(5000)}\n`.repeat(500)}`);
  const comment = { id: "", path: "a", lines: quotation(long), around: [], text: "Shorter" };
  expect(placeOf(comment, long)).toBe(499);
  expect(reviewMessage([comment], "")).toContain("lines 1–500");
  expect(reviewMessage([comment], "").length).toBeLessThan(20_000);
});
