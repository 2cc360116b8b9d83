import type { Page } from "@playwright/test";
import type { Api } from "../support/api";
import { SYNTHETIC_AGENT } from "../support/clis";
import { expect, test } from "./app";

const TITLES = ["Tides", "Charts", "Lights", "Buoys"] as const;

async function fourChats(api: Api, folder: string) {
  const { id, projectId, agentId } = await api.newChat(folder, { harness: "claude", command: SYNTHETIC_AGENT });
  const ids = { Tides: id, Charts: "", Lights: "", Buoys: "" };
  for (const title of TITLES) {
    ids[title] ||= (await api.post("/chats", { projectId, agentId })).id;
    await api.call("PATCH", `/chats/${ids[title]}`, { title });
  }
  return ids;
}

interface Layout {
  parts: Layout[];
  tabs: { id: string }[];
}

const idsIn = ({ parts, tabs }: Layout): string[][] =>
  parts.length > 0 ? parts.flatMap(idsIn) : [tabs.map(({ id }) => id)];

const savedPanes = async (api: Api) => (await api.list<{ layout: Layout }>("/workspaces")).map((w) => idsIn(w.layout));

function partsOf(page: Page) {
  const pane = (number: number) => page.getByRole("group", { name: `Pane ${number}` });
  return {
    pane,
    fronts: page.getByRole("heading", { level: 1 }),
    tabs: page.getByRole("tab"),
    tab: (name: string) => page.getByRole("tab", { name }),
    entry: (name: string) => page.getByRole("navigation", { name: "Main" }).getByRole("link", { name }),
    message: (number: number) => pane(number).getByRole("textbox", { name: "Message", exact: true }),
    width: async (number: number) => Math.round((await pane(number).boundingBox())?.width ?? 0),
    async command(key: string) {
      await page.keyboard.press("ControlOrMeta+g");
      await page.keyboard.press(key);
    },
    async choose(item: string, role: "menuitem" | "menuitemradio" = "menuitem") {
      await page.getByRole("button", { name: "Workspace:" }).click();
      await page.getByRole(role, { name: item }).click();
    },
  };
}

test("panes and tabs are arranged by keyboard and mouse, and outlast a reload, a switch and a phone", async ({
  app,
  page,
  api,
  folder,
}) => {
  await page.setViewportSize({ width: 1440, height: 900 });
  const ids = await fourChats(api, folder);
  const { pane, fronts, tabs, tab, entry, message, width, command, choose } = partsOf(page);

  await test.step("looking through chats leaves no tabs", async () => {
    await page.goto(`/chats/${ids.Buoys}`);
    for (const title of ["Lights", "Charts", "Tides"]) {
      await entry(title).click();
      await expect(fronts).toHaveText([title]);
    }
    await expect(tabs).toHaveCount(0);
    expect(await savedPanes(api)).toEqual([]);
  });

  await test.step("the keyboard splits, fills, focuses, resizes and expands", async () => {
    await expect(message(1)).toBeFocused();
    await page.keyboard.type("half a thought");
    await command("v");
    await expect(pane(2).getByRole("link", { name: "Start a chat here" })).toBeFocused();
    await app.expectPresentable("vacant-pane");
    await pane(2).getByRole("button", { name: "Charts" }).press("Enter");
    await expect(message(2)).toBeFocused();
    await expect(page).toHaveURL(`/chats/${ids.Charts}`);
    await command("ArrowLeft");
    await expect(message(1)).toBeFocused();
    await expect(page).toHaveTitle(/Tides/);
    const half = await width(1);
    await command(".");
    await expect.poll(() => width(1)).toBeGreaterThan(half);
    await command("b");
    await expect.poll(() => width(1)).toBe(half);
    await command("z");
    await expect(fronts).toHaveText(["Tides"]);
    await command("z");
    await expect(fronts).toHaveText(["Tides", "Charts"]);

    await entry("Lights").click();
    await expect(tabs).toHaveText([/Tides/, /Lights/, /Charts/]);
    await command("Shift+ArrowRight");
    await expect(fronts).toHaveText(["Tides", "Lights"]);
    await expect(message(1)).toHaveValue("half a thought");
    await command("n");
    await expect(fronts).toHaveText(["Tides", "Charts"]);
    await page.goBack();
    await expect(fronts).toHaveText(["Tides", "Lights"]);
    await page.goForward();
    await expect(fronts).toHaveText(["Tides", "Charts"]);
  });

  await test.step("the mouse drags tabs, links and seams", async () => {
    await tab("Lights").dragTo(pane(2), { targetPosition: { x: 300, y: 850 } });
    await entry("Buoys").dragTo(pane(1), { targetPosition: { x: 300, y: 850 } });
    await expect(fronts).toHaveText(["Tides", "Buoys", "Charts", "Lights"]);
    await page.locator("[role=separator][aria-orientation=vertical]").hover({ position: { x: 2, y: 200 } });
    await page.mouse.down();
    await page.mouse.move(256 + 341, 200);
    await page.mouse.up();
    await expect.poll(() => width(1)).toBe(340);
    await message(2).fill("SAY all lit");
    await message(2).press("Enter");
    await expect(pane(2).getByRole("article", { name: "Reply" })).toBeVisible();
    await app.expectPresentable("four-panes");
  });

  const desk = [[ids.Tides], [ids.Buoys], [ids.Charts], [ids.Lights]];
  await test.step("a reload and a switch bring it all back", async () => {
    await expect.poll(() => savedPanes(api)).toEqual([desk]);
    await page.reload();
    await expect(fronts).toHaveText(["Tides", "Buoys", "Charts", "Lights"]);
    expect(await width(1)).toBe(340);
    await choose("New workspace");
    await page.getByRole("textbox", { name: "Name" }).fill("Review");
    await page.keyboard.press("Enter");
    await expect(fronts).toHaveText(["Empty pane"]);
    await page.goBack();
    await expect(fronts).toHaveCount(4);
    await command("w");
    await choose("Rename workspace");
    await page.getByRole("textbox", { name: "Name" }).fill("Night watch");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("button", { name: "Workspace: Night watch" })).toBeVisible();
    await choose("Delete workspace");
    await page.getByRole("button", { name: "Delete workspace" }).click();
    await expect(fronts).toHaveCount(4);
    await expect.poll(() => savedPanes(api)).toEqual([desk]);
  });

  await test.step("a phone shows one view at a time, and a deleted chat keeps its tab until it is closed", async () => {
    await page.setViewportSize({ width: 390, height: 800 });
    await tab("Lights").click();
    await expect(fronts).toHaveText(["Lights"]);
    await page.setViewportSize({ width: 1440, height: 900 });
    await expect(fronts).toHaveCount(4);
    await api.call("DELETE", `/chats/${ids.Lights}`);
    await expect(pane(4).getByText("This chat does not exist")).toBeVisible();
    await tab("deleted").press("Delete");
    await choose("Single pane");
    await expect.poll(() => savedPanes(api)).toEqual([[[ids.Tides, ids.Buoys, ids.Charts]]]);
    await expect(fronts).toHaveCount(1);
  });
});

test("a chat opens in its own project's workspace, or in a pane made for it, and a file goes to the pane it is dropped on", async ({
  app: _,
  page,
  api,
  folder,
}) => {
  await page.setViewportSize({ width: 1440, height: 900 });
  const ids = await fourChats(api, folder);
  const away = await api.newChat(folder, { harness: "claude", command: SYNTHETIC_AGENT });
  await api.call("PATCH", `/chats/${away.id}`, { title: "Harbour" });
  const { pane, fronts, entry, message } = partsOf(page);
  await page.goto(`/chats/${ids.Tides}`);
  await page.getByRole("button", { name: "Split right" }).click();
  await entry("Charts").click();
  await expect(fronts).toHaveText(["Tides", "Charts"]);
  await entry("Harbour").click();
  await expect(fronts).toHaveText(["Harbour"]);
  await page.goBack();
  await expect(fronts).toHaveText(["Tides", "Charts"]);

  await pane(1).getByRole("button", { name: "Pane actions" }).click();
  await page.getByRole("menuitem", { name: "Split down" }).click();
  await expect(page.getByRole("menu")).toBeHidden();
  await entry("Harbour").click();
  await expect(fronts).toHaveText(["Tides", "Harbour", "Charts"]);

  await message(3).evaluate((field) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["soundings"], "depths.txt"));
    field.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await expect(pane(3).getByRole("button", { name: "Remove depths.txt" })).toBeVisible();
  await expect(page.getByRole("list", { name: "Attachments" })).toHaveCount(1);

  await page.goto("/");
  await expect(fronts).toHaveText(["Tides", "Harbour", "Charts"]);
});

test("two windows share a workspace without losing a tab or moving each other's view", async ({
  app: _,
  page,
  context,
  api,
  folder,
}) => {
  const ids = await fourChats(api, folder);
  const here = partsOf(page);
  await page.goto(`/chats/${ids.Tides}`);
  await expect(here.message(1)).toBeFocused();
  await here.command("Enter");
  await expect.poll(() => savedPanes(api)).toEqual([[[ids.Tides]]]);

  // This window is cut off while both change the workspace.
  await page.route("**/api/v1/workspaces**", (route) => route.abort());
  await page.route("**/api/v1/workspaces/**", (route) => route.abort());
  await here.entry("Charts").click();
  await expect(here.fronts).toHaveText(["Charts"]);
  await here.command("Enter");

  const other = await context.newPage();
  const there = partsOf(other);
  await other.goto(`/chats/${ids.Tides}`);
  await expect(there.message(1)).toBeFocused();
  await there.command("v");
  await there.pane(2).getByRole("button", { name: "Lights" }).click();
  await expect.poll(() => savedPanes(api)).toEqual([[[ids.Tides], [ids.Lights]]]);

  await page.unrouteAll();
  await expect.poll(() => savedPanes(api)).toEqual([[[ids.Tides, ids.Charts], [ids.Lights]]]);
  await expect(here.fronts).toHaveText(["Charts", "Lights"]);
  await expect(page).toHaveURL(`/chats/${ids.Charts}`);
  await other.reload();
  await expect(there.tabs).toHaveText([/Tides/, /Charts/, /Lights/]);
  await expect(there.fronts).toHaveText(["Tides", "Lights"]);
});
