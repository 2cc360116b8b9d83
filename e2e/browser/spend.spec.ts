import { zoneFarFromMidnight } from "../support/zones";
import { expect, test } from "./shop";

test.use({ timezoneId: zoneFarFromMidnight() });

test("spend is charted, and a budget is set, reached and removed", async ({ page, app, shop }) => {
  await shop.run({}, { name: "Costly watch" });
  await page.goto("/spend");
  const monitors = page.getByRole("region", { name: "By monitor" });
  await expect(monitors).toBeVisible();
  // Spend outlives the monitors of earlier tests, which may fill the list.
  for (const more of await monitors.getByRole("button").all()) await more.click();
  await expect(monitors).toContainText(/Costly watch120 tokens/);

  await page.getByRole("button", { name: "Add", exact: true }).click();
  await page.getByLabel("For", { exact: true }).selectOption({ label: "Monitor: Costly watch" });
  await page.getByLabel("Limit").fill("plenty");
  await page.getByLabel("Limit").press("Enter");
  await expect(page.getByRole("alert")).toContainText("must be a number");
  await app.expectPresentable("budget-dialog");
  await page.getByLabel("Limit").fill("0.1k");
  await page.getByLabel("Limit").press("Enter");
  const budget = page.getByRole("listitem", { name: "Monitor: Costly watch, daily" });
  await expect(budget).toContainText(/Used up.*120 tokens of 100 tokens/);
  await expect(app.sidebar.getByRole("link", { name: "Spend 1 near or over budget" })).toBeVisible();
  await app.expectPresentable("spend");

  await budget.getByRole("button", { name: "Delete budget" }).click();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await expect(page.getByText("Nothing is capped.")).toBeVisible();
});
