import { Plans } from "../support/plans";
import { expect, test } from "./app";

test("a goal is set, outgrows its budget, is raised and is cleared", async ({ page, app }) => {
  await app.openChat("claude");
  await app.chatAction("Set a goal");
  await page.getByLabel("Objective").fill("Make the tide tables agree with the harbour's own, for every day of 2027");
  const budget = page.getByLabel("Token budget");
  await budget.fill("$5");
  await budget.press("Enter");
  await expect(page.getByRole("alert")).toContainText("must be a number of tokens");
  await app.expectPresentable("goal-dialog");
  await budget.fill("0.1k tokens");
  await budget.press("Enter");

  const goal = page.getByRole("region", { name: "Goal" });
  await expect(goal).toContainText(/Budget used up.*tide tables.*120 of 100 tokens/);
  await expect(page.getByRole("img", { name: /120 of .* tokens of context used/ })).toBeVisible();
  await app.send("SAY Checked March");
  await expect(page.getByRole("region", { name: "Queue" })).toContainText("held");
  await app.expectPresentable("goal");

  await goal.getByRole("button", { name: "Raise budget" }).click();
  await budget.fill("2k");
  await budget.press("Enter");
  await expect(app.replies.last()).toHaveText("Checked March");
  await expect(goal).toContainText(/Active.*240 of 2K tokens/);
  await goal.getByRole("button", { name: "Clear goal" }).click();
  await page.getByRole("button", { name: "Clear", exact: true }).click();
  await expect(goal).toBeHidden();
});

test("allowances are read for whoever looks, and what is missing says so", async ({ page, app, api }) => {
  const env = { MINIMAX_API_KEY: Plans.KEY, OPENCODE_API_KEY: Plans.KEY };
  await api.post("/agents", { name: "Deckhand", harness: "codex", env });
  await page.goto("/spend");

  const card = (name: string) => page.getByRole("listitem", { name: `${name} · Deckhand` });
  await expect(card("MiniMax")).toContainText(/5 hours 30%Resets in [12]hWeek 91%Resets in 3d/);
  await expect(card("OpenCode Go")).toContainText(/Stale.*5 hoursReset /);
  await expect(card("Codex")).toContainText(/No reading.*ChatGPT sign-in/);
  await expect(app.sidebar.getByRole("link", { name: /Week: 91% used/ })).toContainText("resets in 3d");
  await card("MiniMax").scrollIntoViewIfNeeded();
  await app.expectPresentable("allowances");
});
