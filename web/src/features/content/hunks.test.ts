import { expect, it } from "vitest";
import { difference, diffLines, sideBySide } from "./hunks";

it("numbers lines across hunks, and takes dashes and pluses in the text as text", () => {
  expect(diffLines("@@ -4,2 +7,2 @@\n same\n--- gone\n+++ new\n@@ -20 +23 @@\n-x\n\\ No newline\n")).toEqual([
    { kind: "same", text: "same", number: 7, before: 4 },
    { kind: "removed", text: "-- gone", number: 5 },
    { kind: "added", text: "++ new", number: 8 },
    { kind: "note", text: "⋯" },
    { kind: "removed", text: "x", number: 20 },
    { kind: "note", text: "No newline" },
  ]);
});

it("invents no numbers for a hunk that has none", () => {
  expect(diffLines("@@\n+a")).toEqual([{ kind: "added", text: "a" }]);
});

it("sets removed lines beside those that replace them, across a missing last newline", () => {
  const lines = diffLines("@@ -1,3 +1,3 @@\n a\n-b\n-c\n\\ No newline\n+B\n@@ -9 +9 @@\n+z\n");
  const texts = sideBySide(lines).map((pair) => pair.map((at) => lines[at ?? -1]?.text ?? "").join("|"));
  expect(texts).toEqual(["a|a", "b|B", "c|", "No newline|", "⋯|⋯", "|z"]);
});

it.each([
  ["let depth = 12;", "let depth = 15;", "12"],
  ["tide(🌊)", "tide(🌋)", "🌊"],
  ["a a", "a a a", ""],
  ["  one", "  two", undefined],
])("finds what differs in %s", (text, other, expected) => {
  const range = difference(text, other);
  expect(range && text.slice(...range)).toBe(expected);
});
