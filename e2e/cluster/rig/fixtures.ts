import { join } from "node:path";
import { test as base } from "@playwright/test";
import { Cluster } from "./cluster";

export { expect } from "@playwright/test";

/** The tests share one cluster, and each leaves it running. */
export const test = base.extend<object, { cluster: Cluster }>({
  cluster: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use, { project, workerIndex }) => {
      const cluster = await Cluster.create();
      try {
        await cluster.start();
        await use(cluster);
      } finally {
        await cluster.dispose(join(project.outputDir, `cluster-logs-${workerIndex}`));
      }
    },
    { scope: "worker", timeout: 600_000 },
  ],
});
