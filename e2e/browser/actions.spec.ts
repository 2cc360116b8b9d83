import { type Approval, answerOf } from "../support/monitors";
import { expect, test } from "./shop";

test("an action is edited and approved, rejected, or settled by a person, and its card shows the outcome", async ({
  page,
  app,
  shop,
}) => {
  const texts = ["Order 7 is <b>late</b>", "Refund everyone", "Restock the ropes"];
  await shop.run({ actions: texts.map((text) => shop.app.action(text)) });
  await page.goto("/approvals");
  const card = (name: string) => page.getByRole("form", { name });
  const decided = (name: string) => page.getByRole("article", { name });
  await expect(card("Order 7").getByRole("definition")).toHaveText("Order 7 is <b>late</b>");
  await expect(card("Order 7").getByRole("link", { name: "Orders" })).toBeVisible();

  const places = () =>
    page
      .locator("main")
      .locator("form, article")
      .allTextContents()
      .then((cards) => cards.map((card) => /Order 7|Refund|Restock/.exec(card)?.[0]));
  await expect(app.card).toHaveCount(3);
  const before = await places();

  await card("Order 7").getByRole("button", { name: "Edit" }).click();
  const text = page.getByRole("textbox", { name: "Text" });
  await expect(text).toBeFocused();
  await text.fill("Order 7 ships on Monday.\nSorry!");
  await app.expectPresentable("action-cards");
  await page.getByRole("button", { name: "Approve this version" }).click();
  await expect(decided("ships on Monday")).toContainText("Done");
  expect(shop.app.texts).toEqual(["Order 7 ships on Monday.\nSorry!"]);

  await card("Refund").getByRole("button", { name: "Reject" }).click();
  await page.keyboard.type("Too generous");
  await page.keyboard.press("Enter");
  await expect(decided("Refund")).toContainText("rejected it: Too generous");

  shop.app.onPost = (response) => response.destroy();
  await card("Restock").getByRole("button", { name: "Approve" }).click();
  await expect(decided("Restock")).toContainText("Outcome unknown");
  await app.expectPresentable("action-outcomes");
  await page.getByRole("button", { name: "It arrived" }).click();
  await expect(decided("Restock")).toContainText("saw that it arrived");
  expect(shop.app.posts).toHaveLength(2);
  expect(await places()).toEqual(before);

  await page.getByRole("link", { name: "Actions", exact: true }).click();
  // The ledger outlives the monitors of earlier tests.
  await expect(page.getByRole("list", { name: "Actions" }).locator("> li:nth-child(-n + 3)")).toHaveText([
    /^Done/,
    /^Rejected/,
    /^Done/,
  ]);
  await app.expectPresentable("action-ledger");
  await page.getByRole("link", { name: "Audit log" }).click();
  await page.getByRole("listitem").filter({ hasText: "Edited" }).first().getByRole("button").click();
  await expect(page.getByRole("definition")).toContainText("Sorry!");
});

test("someone else's edit or decision never replaces what I am typing", async ({ page, app, api, shop }) => {
  const run = await shop.run({ actions: [shop.app.action("First draft")] });
  const path = `/approvals/${run.report?.actions[0]?.id}`;
  await page.goto("/approvals");
  await expect(app.card).toContainText("First draft");
  const editElsewhere = async (text: string) =>
    api.call<Approval>("PUT", `${path}/arguments`, {
      revision: (await api.get<Approval>(path)).revision,
      arguments: { text },
    });
  await editElsewhere("Second draft");
  await expect(app.card.getByRole("alert")).toContainText("Read it again");

  await app.card.getByRole("button", { name: "Edit" }).click();
  const text = page.getByRole("textbox", { name: "Text" });
  await text.fill("Mine");
  const { revision } = await editElsewhere("Theirs");
  await expect(app.card.getByRole("definition")).toHaveText("Theirs");
  await expect(text).toHaveValue("Mine");
  const approve = page.getByRole("button", { name: "Approve this version" });
  await expect(approve).toBeDisabled();
  await app.expectPresentable("action-conflict");
  await page.getByRole("button", { name: "Keep mine" }).click();
  await expect(approve).toBeEnabled();

  await api.post(`${path}/decision`, { decision: "allow", revision });
  await expect(page.getByText("Your version, below, was not sent")).toBeVisible();
  await expect(page.getByRole("definition")).toHaveText("Mine");
  await answerOf<Approval>(api, path, ({ outcome }) => outcome);
  expect(shop.app.texts).toEqual(["Theirs"]);
});
