import { expect, test } from "vitest";
import { rank } from "./rank";

const ENTRIES = [
  { title: "Riptide" },
  { title: "Harbour", keywords: "tide-tables claude" },
  { title: "Fix the tide chart" },
  { title: "Tide tables" },
  { title: "Tide" },
  { title: "Marée à Brest (c++)" },
  { title: "潮汐表を直す" },
];

test.each([
  ["tide", ["Tide", "Tide tables", "Fix the tide chart", "Riptide", "Harbour"]],
  ["  CHART  fix ", ["Fix the tide chart"]],
  ["harb claude", ["Harbour"]],
  ["maree", ["Marée à Brest (c++)"]],
  ["(c++", ["Marée à Brest (c++)"]],
  ["汐表", ["潮汐表を直す"]],
  ["fttc", ["Fix the tide chart"]],
  ["ebb", []],
])("%j finds %j", (query, titles) => {
  expect(rank(ENTRIES, query).map(({ title }) => title)).toEqual(titles);
});
