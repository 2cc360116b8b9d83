import { choose, expect, test } from "./shop";

test("a person corrects, moves, pins, demotes and deletes memory, and sees when core is full", async ({
  page,
  app,
  api,
  shop,
}) => {
  const run = await shop.run({ memory: [{ key: "carrier", text: "Parcels go with Gull Post." }] });
  await page.goto("/memory");
  const carrier = page.getByRole("listitem", { name: "carrier" });
  const tier = (name: string) => page.getByRole("region", { name });
  await expect(tier("Short-term")).toContainText(/Gull Post.*Orders · 0 references/);
  await expect(carrier.getByRole("link", { name: "the run that wrote it" })).toHaveAttribute("href", `/runs/${run.id}`);

  await choose(carrier, "Edit or move");
  await page.getByLabel("Fact").fill("Parcels go with Tern Freight.");
  await page.getByLabel("Known to").selectOption("Whole project");
  await app.expectPresentable("memory-dialog");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(carrier).toContainText(/Tern Freight.*Whole project.*corrected by/);
  await choose(carrier, "Pin to core");
  await expect(tier("Core")).toContainText("carrierPinned");

  await page.getByRole("button", { name: "Add memory" }).click();
  await page.getByLabel("Name").fill("carrier");
  await page.getByLabel("Fact").fill("The shop closes at six.");
  await page.getByLabel("Name").press("Enter");
  await expect(page.getByRole("alert")).toContainText("already has a memory");
  await page.getByLabel("Name").fill("hours");
  await page.getByLabel("Name").press("Enter");
  await expect(tier("Short-term")).toContainText("closes at six");
  await page.getByRole("button", { name: "Consolidate" }).click();
  await expect(page.getByText("Nothing to consolidate")).toBeVisible();
  await app.expectPresentable("memory");

  const { coreCap } = await api.get<{ coreCap: number }>("/memories/use");
  for (let count = 1; count < coreCap; count++) {
    const { id } = await api.post("/memories", {
      projectId: shop.venue.projectId,
      key: `rule ${count}`,
      text: "Be kind.",
    });
    await api.call("PUT", `/memories/${id}/pin`, { pinned: true });
  }
  const full = page.getByText("Core is full for “Whole project”");
  await expect(full).toBeVisible();
  await page.getByRole("combobox", { name: "Scope" }).selectOption("Whole project");
  await expect(tier("Core")).toContainText(`${coreCap} of ${coreCap}`);
  await choose(carrier, "Demote to long-term");
  await expect(tier("Long-term")).toContainText("Tern Freight");
  await expect(full).toBeHidden();
  await choose(carrier, "Delete");
  await page.getByRole("button", { name: "Delete memory" }).click();
  await expect(tier("Long-term")).toContainText("None yet");
});
