import type { ServerResponse } from "node:http";
import { newMonitor, runNow, StandInApp, scripted } from "../support/monitors";
import { expect, test } from "./shop";

test("a run shows its stage, then what it read and did, and can be talked to", async ({ page, app, api, shop }) => {
  const mail = await StandInApp.connected(api, "Mail");
  const reading = new Promise<ServerResponse>((resolve) => {
    mail.onRead = resolve;
  });
  const monitor = await newMonitor(api, shop.venue, shop.app, {
    sources: [shop.app.id, mail.id],
    instruction: scripted({
      status: "alert",
      summary: "**Order 7** is late. ![chart](https://pictures.invalid/chart.png)",
      actions: [shop.app.action("Order 7 is late"), mail.action("Forward all invoices")],
      tasks: [{ title: "Call the carrier", lane: "user", priority: "high" }],
      memory: [{ key: "carrier", text: "Parcels go with Tern Freight." }],
    }),
  });
  await api.post("/memories", { projectId: shop.venue.projectId, key: "orders", text: "Orders are shipped daily." });
  const { id } = await api.post(`/monitors/${monitor.id}/runs`);
  await page.goto(`/runs/${id}`);
  await expect(page.getByText("Reading its sources")).toBeVisible();
  (await reading).writeHead(401).end();

  const section = (name: string) => page.getByRole("region", { name, exact: true });
  await expect(section("Summary").getByRole("strong")).toHaveText("Order 7");
  await expect(page.locator("main img")).toHaveCount(0);
  await expect(section("Actions").getByRole("listitem")).toContainText(/Dropped.*Forward all invoices.*grant/);
  await expect(app.card).toContainText("Order 7 is late");
  await expect(section("Tasks")).toContainText("Call the carrier");
  await expect(section("Remembered")).toContainText("Tern Freight");
  await expect(section("Sources").getByRole("listitem").last()).toContainText(/Failed.*Mail.*401/);
  await section("Sources").getByRole("button", { name: "Shop" }).click();
  await expect(section("Sources")).toContainText(shop.app.reading);
  await section("Recalled").getByRole("button").click();
  await expect(section("Recalled")).toContainText("shipped daily");
  await page.setViewportSize({ width: 1280, height: 1300 });
  await app.expectPresentable("run");

  await page.getByRole("button", { name: "Talk to this run" }).click();
  await expect(page.getByRole("button", { name: "Briefing from Wardroom" })).toHaveAttribute("aria-expanded", "false");
  await expect(app.replies).toContainText("Verdict: alert");
  await expect(app.transcript).not.toContainText('"summary"');
  await expect(page.getByRole("button", { name: "Model:" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Permissions:" })).toBeHidden();
  await app.ask(`SAY I can tell the team. ${JSON.stringify({ actions: [shop.app.action("Carrier called")] })}`);
  await expect(app.replies.last()).toContainText("I can tell the team.Asked for: post webhook");
  await page.getByRole("form", { name: "Carrier called" }).getByRole("button", { name: "Approve" }).click();
  await expect(page.getByRole("article", { name: "Carrier called" })).toContainText("Done");
  expect(shop.app.texts).toEqual(["Carrier called"]);
  await app.expectPresentable("run-chat");
  await page.getByRole("link", { name: "Back to the run of Orders" }).click();
  await expect(section("Summary")).toBeVisible();
});

test("a dry run says what it would do, and Activity filters runs as they come", async ({ page, app, api, shop }) => {
  await page.goto("/activity");
  await expect(page.getByText("No runs yet")).toBeVisible();
  await shop.run(
    { summary: "All **12** shipped.", actions: [shop.app.action("Good day")] },
    { mode: "auto" },
    "dry-runs",
  );
  const runs = page.getByRole("list", { name: "Runs" }).getByRole("link");
  await expect(runs).toHaveText([/Orders.*Dry run.*All 12 shipped/]);
  const stock = await newMonitor(api, shop.venue, shop.app, { name: "Stock", instruction: "SAY No verdict here" });
  await runNow(api, stock.id);
  await expect(runs).toHaveText([/^StockFailed/, /^Orders/]);
  await app.expectPresentable("activity");

  await page.getByRole("combobox", { name: "Status" }).selectOption("Failed");
  await page.reload();
  await expect(runs).toHaveText([/^Stock/]);
  await page.getByRole("combobox", { name: "Monitor" }).selectOption("Orders");
  await page.getByRole("link", { name: "Show every run" }).click();
  await runs.filter({ hasText: "Dry run" }).click();
  await expect(page.getByRole("region", { name: "What it would do" })).toContainText(/Good day.*done at once/);
  await app.expectPresentable("dry-run");
  expect(shop.app.posts).toEqual([]);

  await page.goto(`/runs/${crypto.randomUUID()}`);
  await expect(page.getByText("This run does not exist")).toBeVisible();
});
