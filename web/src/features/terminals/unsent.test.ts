import { expect, test } from "vitest";
import { Unsent } from "./unsent";

test("a long paste waits for the program, and what was not confirmed goes again", () => {
  const paste = Uint8Array.from({ length: 300_000 }, (_, at) => at % 251);
  const unsent = new Unsent();
  const taken: number[] = [];
  unsent.add(paste);
  while (taken.length < paste.length) {
    const sent = [...unsent.due()];
    expect(sent.reduce((sum, { length }) => sum + length, 0)).toBeLessThanOrEqual(64 * 1024);
    expect([...unsent.due()]).toEqual([]);
    // Only the first piece arrives before the link is cut.
    taken.push(...(sent[0] ?? expect.unreachable()));
    unsent.confirm(taken.length);
    unsent.rewind();
  }
  expect(taken.join()).toBe(paste.join());
  expect(unsent.typed).toBe(paste.length);
});
