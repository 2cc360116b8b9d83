import { expect, test } from "vitest";
import { parseAmount } from "./amounts";

test.each([
  ["$25", 25],
  [" 1,500,000 ", 1_500_000],
  ["1 500 000", 1_500_000],
  ["2.5M", 2_500_000],
  ["12,50", 12.5],
  ["0,125", 0.125],
  ["1.500.000", undefined],
  ["-5", undefined],
  ["0", undefined],
  ["lots", undefined],
])("%s reads as %s", (text, amount) => expect(parseAmount(text)).toBe(amount));
