import { expect, test } from "./app";

test("a preset fills in the command, says whether the host has it, and the agent tells what it can do", async ({
  app,
  page,
  api,
  stack,
}) => {
  await page.goto("/settings");
  await expect(page.getByRole("region", { name: "Harnesses" })).toContainText("for a new agent: Gemini CLI.");
  await page.getByRole("button", { name: "New agent" }).click();
  const dialog = page.getByRole("dialog");
  const harness = dialog.getByRole("combobox", { name: "Harness" });
  await harness.selectOption({ label: "Hermes (not installed)" });
  await expect(dialog).toContainText("changes files, unasked");
  await expect(dialog).toContainText("Not found on");

  await harness.selectOption({ label: "Gemini CLI" });
  await expect(dialog).toContainText("Found on");
  await expect(page.getByLabel("Executable")).toHaveValue("gemini");
  await expect(page.getByRole("textbox", { name: "Arguments" })).toHaveValue("--acp");
  await app.expectPresentable("agent-preset");
  await page.getByRole("button", { name: "Save" }).click();

  await page.getByRole("button", { name: "What Gemini CLI can do" }).click();
  await expect(dialog.getByRole("alert")).toContainText("Gemini CLI is not signed in", { timeout: 30_000 });
  await dialog.getByRole("button", { name: "Close" }).click();

  const { items } = await api.get<{ items: { id: string; name: string; runsMonitors: boolean }[] }>("/agents");
  const gemini = items.find(({ name }) => name === "Gemini CLI");
  expect(gemini?.runsMonitors).toBe(true);
  const env = { GEMINI_API_KEY: "dummy-model-key", GOOGLE_GEMINI_BASE_URL: stack.modelUrl };
  await api.call("PUT", `/agents/${gemini?.id}`, { name: "Gemini CLI", command: ["gemini", "--acp"], env });
  await page.reload();
  await page.getByRole("button", { name: "What Gemini CLI can do" }).click();
  const abilities = dialog.getByRole("list", { name: "Abilities" });
  await expect(abilities).toContainText(/Resume.*slash commands.*Run monitors.*Plan.*pictures.*models/, {
    timeout: 30_000,
  });
  await expect(abilities).not.toContainText(/Fork|Import|effort|during a turn/);
  await app.expectPresentable("agent-abilities");
  await api.call("DELETE", `/agents/${gemini?.id}`);
});
