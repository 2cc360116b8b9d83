import { numbered, Repository } from "../support/git";
import { expect, test } from "./app";

const TIDE = `/**
 * The height of the water, by the rule of twelfths.
 */
export function heightAt(hour: number, range: number) {
  const twelfths = [1, 2, 3, 3, 2, 1];
  const risen = twelfths.slice(0, hour).reduce((sum, part) => sum + part, 0);
  return (range * risen) / 10;
}
`;

test("changes are read, commented on, committed and pushed", async ({ app, api, page, folder }) => {
  await page.setViewportSize({ width: 1440, height: 900 });
  const repository = Repository.create(folder);
  repository.commit({ "src/tide.ts": TIDE, "src/units.ts": numbered(5, "// unit") });
  const origin = repository.addOrigin();
  repository.git("push", "--quiet", "--set-upstream", "origin", "main");
  const chatId = await app.openChat("claude");
  await expect(page.getByRole("button", { name: "Changes: main, 0 changed files" })).toBeVisible();

  // The header learns of these only because a turn ends.
  repository.commit({ "README.md": "Tides\n" });
  const mended = TIDE.replace("/ 10", "/ 12").replace(
    "  const twelfths",
    '  if (hour > 6) throw new Error("<b>Past</b> high water");\n$&',
  );
  repository.write({
    "src/tide.ts": mended,
    "src/units.ts": null,
    "src/深さ.ts": numbered(5, "// unit"),
    "tables/chart.png": "\0PNG",
    "tables/year.csv": numbered(50_000, "tide"),
  });
  await app.ask("SAY mended");
  await expect(
    page.getByRole("button", { name: "Changes: main, 1 ahead of origin/main, 4 changed files" }),
  ).toBeVisible();

  const { keyboard } = page;
  const press = async (...keys: string[]) => {
    for (const key of keys) await keyboard.press(key);
  };
  const diff = (path: string) => page.getByRole("group", { name: `Diff of ${path}` });
  const write = async (lines: string, text: string) => {
    await expect(page.getByRole("textbox", { name: `Comment on ${lines}` })).toBeFocused();
    await keyboard.type(text);
  };
  await press("ControlOrMeta+g", "d");
  await expect(diff("src/tide.ts")).toBeFocused();
  await expect(diff("src/tide.ts")).toContainText("<b>Past</b>");
  await expect(diff("src/tide.ts").locator(".hljs-keyword", { hasText: "throw" })).toBeVisible();
  await press("Shift+ArrowDown", "c");
  await write("lines 5–6", "Return the range [instead]");
  await press("Enter", "]");
  await expect(diff("src/深さ.ts")).toContainText("Renamed, with the same content.");
  await press("]");
  await expect(diff("tables/chart.png")).toContainText("binary");
  await press("]");
  await expect(diff("tables/year.csv")).toContainText("tide 1");
  await press("End", "Enter");
  await write("line 50000", "Half typed");

  repository.write({ "src/tide.ts": `// Moved down by one.\n${mended}` });
  await page.reload();
  await expect(diff("src/tide.ts")).toContainText("On lines 6–7Return the range [instead]");
  await page.getByRole("button", { name: "Comment on removed line 7" }).click();
  await write("removed line 7", "Why was it ten?");
  await app.expectPresentable("changes-comments");
  await page.getByRole("textbox", { name: "Comment on removed line 7" }).press("ControlOrMeta+Enter");
  const said = async () =>
    (await api.list<{ kind: string; text: string }>(`/chats/${chatId}/items`))
      .filter(({ kind }) => kind === "user")
      .map(({ text }) => text);
  await expect
    .poll(said)
    .toEqual([
      "SAY mended",
      expect.stringMatching(
        /src\/tide.ts, lines 6–7:.*\+ {2}if \(hour > 6\).*\[instead\].*removed line 7:.*ten\?.*year.csv, line 50000:.*Half typed$/s,
      ),
    ]);
  await expect(page.getByText("3 comments went to the chat.")).toBeVisible();
  await expect(diff("src/tide.ts")).not.toContainText("instead");

  await page.setViewportSize({ width: 2400, height: 900 });
  const [before, after] = ["removed line 7", "line 9"].map((line) =>
    page.getByRole("button", { name: `Comment on ${line}` }),
  );
  const level = async () => (await before?.boundingBox())?.y === (await after?.boundingBox())?.y;
  await expect.poll(level).toBe(true);
  await app.expectPresentable("changes-side-by-side");
  await page.getByRole("button", { name: "Show unified" }).click();
  await expect.poll(level).toBe(false);
  await page.setViewportSize({ width: 1440, height: 900 });

  repository.hook("pre-commit", "printf '\\033[31mtide.ts: too salty\\033[0m\\n'; exit 1");
  await page.getByRole("button", { name: "Commit", exact: true }).click();
  await page.getByRole("textbox", { name: "Commit message" }).fill("Divide by twelve");
  await page.getByRole("checkbox", { name: "year.csv" }).uncheck();
  await page.getByRole("button", { name: "Commit 3 files" }).click();
  await expect(page.getByText("tide.ts: too salty", { exact: true })).toBeVisible();
  await app.expectPresentable("changes-commit");
  repository.hook("pre-commit", null);
  await page.getByRole("textbox", { name: "Commit message" }).press("ControlOrMeta+Enter");
  await expect(page.getByRole("listbox", { name: "Changed files" }).getByRole("option")).toHaveText([/year.csv/]);
  await page.getByRole("button", { name: "Push", exact: true }).click();
  await expect(page.getByText("Pushed to origin/main.")).toBeVisible();
  expect(repository.git("-C", origin, "log", "-1", "--format=%s", "main")).toBe("Divide by twelve");

  repository.git("switch", "--quiet", "--create", "twelfths");
  repository.commit({}, "Add a year");
  repository.git("config", "remote.origin.pushurl", origin);
  repository.git("config", "remote.origin.url", "git@gitlab.invalid:team/tides.git");
  await page.getByRole("button", { name: "Refresh changes" }).click();
  await expect(page.getByText("The last commit is “Add a year”.")).toBeVisible();
  await page.getByRole("button", { name: "Pull request" }).click();
  await app.expectPresentable("changes-pull-request");
  await page.getByRole("button", { name: "Push and open" }).click();
  await expect(
    page.getByRole("link", { name: "https://gitlab.invalid/team/tides/-/merge_requests/new" }),
  ).toBeFocused();
});
