import { expect, test } from "vitest";
import { cronInWords } from "./cronInWords";
import { presetInWords, scheduleOf, timingOf } from "./timing";

const zone = "Europe/Paris";

test.each([
  [{ everySeconds: 90 }, "Every 90 seconds"],
  [{ everySeconds: 60 }, "Every minute"],
  [{ everySeconds: 5400 }, "Every 90 minutes"],
  [{ everySeconds: 172_800 }, "Every 2 days"],
  [{ cron: "0 0 * * *", zone }, "Every day at 00:00"],
  [{ cron: "30 8 * * 1-5", zone }, "Weekdays at 08:30"],
  [{ cron: "5 17 * * 1,3,7", zone }, "Every Monday, Wednesday and Sunday at 17:05"],
  [{ cron: "0 9 1 * *", zone }, undefined],
  [{ cron: "0 24 * * *", zone }, undefined],
  [{ cron: "@daily", zone }, undefined],
])("%o comes out of the controls as it went in", (schedule, words) => {
  expect(scheduleOf(timingOf(schedule))).toEqual(schedule);
  expect(presetInWords(timingOf(schedule))).toBe(words);
});

test("Sunday is one day under both of its numbers", () => {
  expect(timingOf({ cron: "0 9 * * 0,7,2", zone }).days).toEqual([2, 7]);
});

test("a week without days is no schedule", () => {
  expect(scheduleOf({ ...timingOf({ cron: "0 9 * * 1", zone }), days: [] })).toBeUndefined();
});

test("the words say whether a day must match one of its fields or both", () => {
  expect(cronInWords("0 9 1 * mon")).toBe("At 09:00, on day 1 of the month, and on Monday");
  expect(cronInWords("0 9 */2 * mon")).toContain("only on Monday");
});
