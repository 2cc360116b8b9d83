import { figures, killRound, waves } from "./faults/round";
import { expect, test } from "./rig/fixtures";

const SEED = process.env.FAULT_SEED ?? "1";
const KILLS = Number(process.env.FAULT_KILLS ?? 0);

test("nothing is lost, doubled or orphaned when each part is killed", async ({ cluster }) => {
  const planned = waves(SEED, KILLS);
  test.setTimeout(300_000 * planned.length);
  const { kills, evidence, faults } = await killRound(cluster, SEED, planned);
  const counted = figures(kills, evidence);
  console.log(`Seed ${SEED}, ${kills.length} kills, ${faults.length} faults`, counted);
  expect(faults).toEqual([]);
  expect(counted["answers that reached an agent"]).toBeGreaterThan(0);
  expect(counted.deltas).toBeGreaterThan(0);
});
