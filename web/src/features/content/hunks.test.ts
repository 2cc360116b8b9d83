import { expect, it } from "vitest";
import { diffLines } from "./hunks";

it("numbers lines across hunks, and takes dashes and pluses in the text as text", () => {
  expect(diffLines("@@ -4,2 +7,2 @@\n same\n--- gone\n+++ new\n@@ -20 +23 @@\n-x\n\\ No newline\n")).toEqual([
    { kind: "same", text: "same", number: 7 },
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
