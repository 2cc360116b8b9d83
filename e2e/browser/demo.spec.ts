import { freePort } from "../support/stack";
import { expect, test } from "./app";

test("the demo opens in its chat, says what it is, and its prompts show a diff and an approval", async ({
  app,
  page,
  stack,
}) => {
  const demo = stack.run(["demo"], { env: { WARDROOM_PORT: `${await freePort()}`, WARDROOM_OWNER_TOKEN: undefined } });
  try {
    await page.setViewportSize({ width: 1360, height: 900 });
    await page.goto(await demo.prints(/http\S+\/sign-in#\S+/));
    await expect(page.getByText("This is a demo.")).toBeVisible();

    await page.getByRole("button", { name: "Fix the bug" }).click();
    await expect(app.card.getByRole("figure")).toContainText("Math.ceil");
    await app.card.getByRole("button", { name: "Allow once" }).click();
    await expect(app.replies.last()).toContainText("Run the tests to see.");
    await expect(app.stop).toBeHidden();

    await page.getByRole("button", { name: "Run the tests", exact: true }).click();
    await expect(app.card).toContainText("node --test");
    await expect(page.getByRole("figure")).toBeInViewport();
    await app.expectPresentable("demo");
  } finally {
    await demo.end("SIGINT");
  }
});
