import { numbered, Repository } from "../support/git";
import { expect, test } from "./app";

test("a chat's header keeps its title and its buttons at any width", async ({ app, page, folder }) => {
  const repository = Repository.create(folder);
  repository.commit({ "README.md": "Tides\n" });
  repository.git("switch", "--quiet", "--create", "a-branch-with-a-long-name-".repeat(4));
  repository.write({ "year.csv": numbered(10_000, "tide") });
  await app.openChat("synthetic");
  await app.ask(`SAY ${"high water ".repeat(20)}`);
  await expect(page.getByRole("button", { name: /^Changes: .*1 changed file/ })).toBeVisible();

  const header = page.locator("main header");
  for (const width of [320, 390, 448, 512, 576, 768, 900, 1160]) {
    await page.setViewportSize({ width, height: 800 });
    await expect(page.getByRole("button", { name: "Chat actions" })).toBeInViewport({ ratio: 1 });
    await expect.poll(() => header.evaluate((box) => box.scrollWidth - box.clientWidth), `${width} px`).toBe(0);
    await expect.poll(() => header.locator("h1").evaluate((box) => box.clientWidth), `${width} px`).toBeGreaterThan(64);
  }
});
