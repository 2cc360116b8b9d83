import { Api } from "../support/api";
import { type Approval, answerOf, runNow } from "../support/monitors";
import { freePort } from "../support/ports";
import { expect, test } from "./app";

test("the demo opens in its chat, says what it is, its prompts show a diff and an approval, and its monitor sees the fix", async ({
  app,
  page,
  stack,
}) => {
  const port = await freePort();
  const demo = stack.run(["demo"], { env: { WARDROOM_PORT: `${port}` } });
  const api = new Api(`http://127.0.0.1:${port}`, stack.token);
  try {
    await page.setViewportSize({ width: 1360, height: 900 });
    await page.goto(await demo.prints(/http\S+\/sign-in#\S+/));
    await expect(page.getByText("This is a demo.")).toBeVisible();

    const [monitor] = await api.list("/monitors");
    const run = () => runNow(api, monitor?.id ?? "");
    expect(await api.list("/runs")).toEqual([]);
    expect(await run()).toMatchObject({ status: "alert", summary: expect.stringContaining("scripted") });
    for (const made of ["/alerts", "/tasks", "/memories"]) expect(await api.list(made), made).toHaveLength(1);
    const { items } = await answerOf<{ items: Approval[] }>(api, "/approvals", (cards) => cards.items.length);
    await api.post(`/approvals/${items[0]?.id}/decision`, { decision: "allow", revision: 1 });
    await expect.poll(() => api.list("/actions")).toMatchObject([{ status: "done" }]);

    await page.getByRole("button", { name: "Fix the bug" }).click();
    await expect(app.card.getByRole("figure")).toContainText("Math.ceil");
    await app.card.getByRole("button", { name: "Allow once" }).click();
    await expect(app.replies.last()).toContainText("Run the tests to see.");
    await expect(app.stop).toBeHidden();
    expect(await run()).toMatchObject({ status: "ok" });

    await page.getByRole("button", { name: "Run the tests", exact: true }).click();
    await expect(app.card).toContainText("node --test");
    await expect(page.getByRole("figure")).toBeInViewport();
    await app.expectPresentable("demo");
  } finally {
    await demo.end("SIGINT");
  }
});
