import { choose, expect, test } from "./shop";

test("tasks are added, moved, closed, reopened and deleted", async ({ page, app, shop: _ }) => {
  await page.goto("/tasks");
  await expect(page.getByText("No open tasks")).toBeVisible();
  await page.getByRole("button", { name: "Add task" }).click();
  await page.getByLabel("Title").fill("Renew the <i>mooring</i>");
  await page.getByLabel("Details").fill("Before **March**");
  await page.getByRole("radio", { name: "High" }).check();
  await app.expectPresentable("task-dialog");
  await page.getByLabel("Title").press("Enter");
  const task = page.getByRole("listitem", { name: "Renew the <i>mooring</i>" });
  await expect(page.getByRole("region", { name: "Needs you" })).toContainText(/mooring.*Before March.*High/);
  await expect(app.sidebar.getByRole("link", { name: "Tasks 1 for you" })).toBeVisible();

  await choose(task, "Edit");
  await page.getByRole("radio", { name: "FYI" }).check();
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("region", { name: "FYI" })).toContainText("mooring");
  await choose(task, "Dismiss");
  await expect(task).toBeHidden();
  await page.getByRole("radio", { name: "Closed" }).click();
  await expect(task).toContainText("Dismissed");
  await task.getByRole("button", { name: "Reopen" }).click();
  await expect(page.getByText("No closed tasks")).toBeVisible();
  await page.getByRole("radio", { name: "Open" }).click();
  await choose(task, "Delete");
  await page.getByRole("button", { name: "Delete task" }).click();
  await expect(page.getByText("No open tasks")).toBeVisible();
});

test("the agent does a task after its arguments were shown, and a failure leaves it open", async ({
  page,
  app,
  shop,
}) => {
  await shop.run({
    tasks: [
      {
        title: "Call the carrier",
        detail: "Order 7 has been at the depot since Monday.",
        lane: "user",
        priority: "high",
      },
      { title: "Tell the team", lane: "agent", action: shop.app.action("Order 7 is late") },
      { title: "Sales are up by a tenth", lane: "fyi", priority: "low" },
    ],
  });
  await page.goto("/tasks");
  const task = page.getByRole("listitem", { name: "Tell the team" });
  const dialog = page.getByRole("dialog");
  const delegate = async () => {
    await task.getByRole("button", { name: "Let the agent do it" }).click();
    await expect(dialog.getByRole("definition")).toHaveText("Order 7 is late");
    await dialog.getByRole("button", { name: "Do it" }).click();
  };
  await expect(task).toBeVisible();
  await app.expectPresentable("tasks");

  shop.app.onPost = (response) => response.writeHead(403).end();
  await delegate();
  await expect(dialog).toContainText(/Failed.*403/);
  await app.expectPresentable("task-failed");
  await dialog.getByRole("button", { name: "Back to tasks" }).click();
  await expect(task).toContainText("403");

  shop.app.onPost = (response) => response.end();
  await delegate();
  await expect(dialog).toContainText("Done");
  await dialog.getByRole("button", { name: "Back to tasks" }).click();
  await expect(page.getByRole("listitem", { name: "Call the carrier" })).toBeVisible();
  await expect(task).toBeHidden();
  expect(shop.app.posts).toHaveLength(2);
});
