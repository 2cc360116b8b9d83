import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./app";

test("a rule answers for its exact command until it is revoked, and the audit log has it all", async ({
  app,
  page,
  folder,
}) => {
  const chat = await app.openChat("claude");
  const command = "echo tick >> ticks.txt";
  await app.send(`RUN ${command}`);
  await app.sidebar.getByRole("link", { name: "Approvals 1 pending" }).click();
  await expect(app.card).toContainText(command);
  await app.expectPresentable("approvals");
  await app.card.getByRole("button", { name: "Always allow" }).click();
  await expect(page.getByText("Nothing is waiting for you")).toBeVisible();

  await page.goto(`/chats/${chat}`);
  await expect(app.replies).toHaveCount(1);
  await app.ask(`RUN ${command}`);
  await expect(page.getByRole("button", { name: "Allowed by a rule" })).toBeVisible();

  await page.goto("/approvals/rules");
  const rule = page.getByRole("main").getByRole("listitem").filter({ hasText: command });
  await expect(rule).toBeVisible();
  await app.expectPresentable("rules");
  await rule.getByRole("button", { name: "Revoke" }).click();
  await expect(rule).toBeHidden();

  await page.goto(`/chats/${chat}`);
  await app.send(`RUN ${command}`);
  await app.card.getByRole("button", { name: "Deny" }).click();
  await page.keyboard.type("Twice is enough");
  await page.keyboard.press("Enter");
  await expect(app.replies.last()).toContainText("Twice is enough");
  expect(readFileSync(join(folder, "ticks.txt"), "utf8")).toBe("tick\ntick\n");

  await page.goto("/approvals/audit");
  const entries = page.getByRole("main").getByRole("listitem").filter({ hasText: command });
  await expect(entries).toContainText([/Twice is enough.*Denied/, "Rule revoked", "Allowed by rule"]);
  await app.expectPresentable("audit");
});

for (const harness of ["claude", "codex"] as const) {
  test(`an edit by ${harness} shows its diff before it is made`, async ({ app, page, folder }) => {
    await app.openChat(harness);
    const file = join(folder, "tide.js");
    await app.send(`WRITE ${file} export const period = 12.42;`);
    await expect(app.card.getByRole("figure")).toContainText(/^tide\.js.*export const period = 12\.42;/);
    expect(existsSync(file)).toBe(false);
    await app.card.getByRole("button", { name: "Allow once" }).click();
    await expect(app.replies).toContainText(["RESULT:"]);
    await expect(page.getByRole("figure")).toContainText("export const period");
    expect(readFileSync(file, "utf8")).toContain("12.42");
  });
}

test("questions take options or the person's own words, and need every answer", async ({ app }) => {
  await app.openChat("claude");
  const question = (question: string, multiSelect: boolean, ...labels: string[]) => ({
    question,
    header: "Choose",
    multiSelect,
    options: labels.map((label) => ({ label, description: `Use ${label}` })),
  });
  const questions = [question("Which unit?", false, "Metres", "Feet"), question("Which ports?", true, "Brest", "Cork")];
  await app.send(`CALL AskUserQuestion ${JSON.stringify({ questions })}`);
  const answer = app.card.getByRole("button", { name: "Answer" });
  await app.card.getByRole("checkbox", { name: "Brest" }).check();
  await app.card.getByRole("checkbox", { name: "Cork" }).check();
  await expect(answer).toBeDisabled();
  await app.card.getByRole("group", { name: "Which unit?" }).getByRole("textbox").fill("Fathoms");
  await app.expectPresentable("question");
  await answer.click();
  await expect(app.replies).toContainText([/Fathoms.*Brest, Cork/]);
});

test("a plan is sent back with a reason, then approved", async ({ app, page }) => {
  await app.openChat("claude");
  await app.pick("Permissions", /^Plan/);
  const propose = `CALL ExitPlanMode ${JSON.stringify({ plan: "## Steps\n\n1. Measure\n2. Fix" })}`;
  await app.send(propose);
  await app.card.getByRole("button", { name: "Keep planning" }).click();
  await page.keyboard.type("Add a test");
  await app.expectPresentable("plan");
  await app.card.getByRole("button", { name: "Keep planning" }).click();
  await expect(app.replies).toContainText(["Add a test"]);
  await app.send(propose);
  await app.card.getByRole("button", { name: "Approve plan" }).click();
  await expect(page.getByRole("button", { name: "Plan approved" })).toBeVisible();
});

test("Stop expires a request, and a decision that comes second is told who was first", async ({ app, page, api }) => {
  await app.openChat("synthetic");
  await app.send("ASK");
  await expect(app.card).toBeVisible();
  await app.stop.click();
  await expect(page.getByRole("button", { name: "Expired unanswered" })).toBeVisible();
  await expect(app.stop).toBeHidden();

  await app.send("ASK");
  await expect(app.card).toBeVisible();
  await app.link.cut();
  const { items } = await api.get<{ items: { id: string; revision: number }[] }>("/approvals?status=pending");
  await api.post(`/approvals/${items[0]?.id}/decision`, { decision: "deny", revision: items[0]?.revision });
  await app.card.getByRole("button", { name: "Allow once" }).click();
  await expect(page.getByText(/already denied/i)).toBeVisible();
  app.link.mend();
  await expect(app.replies.last()).toContainText("ANSWER deny");
});
