import { expect, test } from "vitest";
import { parseAmount, unitIn } from "./amounts";

test.each([
  ["$25", 25],
  [" 1,500,000 ", 1_500_000],
  ["1 500 000", 1_500_000],
  ["2.5M", 2_500_000],
  ["500k tokens", 500_000],
  ["25 USD", 25],
  ["12,50", 12.5],
  ["0,125", 0.125],
  ["1.500.000", undefined],
  ["-5", undefined],
  ["0", undefined],
  ["lots", undefined],
])("%s reads as %s", (text, amount) => expect(parseAmount(text)).toBe(amount));

test("a typed unit is the unit", () => {
  expect(["25$", "2M Tokens", "25"].map(unitIn)).toEqual(["usd", "tokens", undefined]);
});
