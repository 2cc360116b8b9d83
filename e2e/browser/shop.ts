import type { Locator } from "@playwright/test";
import { newMonitor, newVenue, runNow, StandInApp, scripted, type Venue } from "../support/monitors";
import { test as base } from "./app";

export { expect } from "./app";

interface Shop {
  app: StandInApp;
  venue: Venue;
  /** Makes a monitor that gives this verdict, and runs it once. */
  run(verdict: object, fields?: object, kind?: "runs" | "dry-runs"): ReturnType<typeof runNow>;
}

/** Picks from the menu of a task or a memory. */
export async function choose(row: Locator, name: string) {
  await row.getByRole("button", { name: /actions$/ }).click();
  await row.page().getByRole("menuitem", { name }).click();
}

/** With a project, an agent and a connected app. */
export const test = base.extend<{ shop: Shop }>({
  shop: async ({ api, folder, app: _watchedForFaults }, use) => {
    const app = await StandInApp.connected(api);
    const venue = await newVenue(api, folder);
    await use({
      app,
      venue,
      async run(verdict, fields, kind) {
        const monitor = await newMonitor(api, venue, app, { instruction: scripted(verdict), ...fields });
        return runNow(api, monitor.id, kind);
      },
    });
  },
});
