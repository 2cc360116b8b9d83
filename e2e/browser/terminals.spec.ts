import fs from "node:fs";
import { join } from "node:path";
import type { Page, WebSocketRoute } from "@playwright/test";
import { expect, test } from "./app";

const screenOf = (page: Page) => page.locator(".xterm-rows");
const keyboardOf = (page: Page) => page.getByRole("textbox", { name: /^Terminal: / });

async function enter(page: Page, line: string) {
  await page.keyboard.insertText(line);
  await page.keyboard.press("Enter");
}

test("a terminal opens beside its chat, and outlives a reload, a cut link and a flood", async ({
  app,
  page,
  folder,
}) => {
  const sockets: WebSocketRoute[] = [];
  let down = false;
  await page.routeWebSocket("**/socket", (socket) => {
    if (down) return socket.close();
    sockets.push(socket, socket.connectToServer());
  });
  const screen = screenOf(page);
  await app.openChat("synthetic");
  await page.keyboard.press("Control+g");
  await page.keyboard.press("t");
  await expect(keyboardOf(page)).toBeFocused();
  await enter(page, String.raw`PS1='$ '; clear; printf '\033[32m%s\033[0m <b>\n' 文档; git status`);
  await expect(screen).toContainText("文档 <b>");
  await expect(screen).toContainText("No commits yet");
  await app.expectPresentable("terminal");

  // The terminal says what it is when it is asked, and not again when the question is replayed.
  const heard = () => fs.readFileSync(join(folder, "heard"), "utf8");
  await enter(page, String.raw`touch heard; echo asking$((1)); printf '\033[c'; cat >heard; echo heard$((1))`);
  await expect(screen).toContainText("^[[?1;2c");
  await page.reload();
  await expect(screen).toContainText("asking1");
  await expect(keyboardOf(page)).toBeFocused();
  await enter(page, "after the reload");
  await expect.poll(heard).toBe("\x1b[?1;2cafter the reload\n");

  down = true;
  await Promise.all(sockets.splice(0).map((socket) => socket.close()));
  await expect(page.getByText("Reconnecting. What you type")).toBeVisible();
  await enter(page, "in the dark");
  down = false;
  await expect.poll(heard).toBe("\x1b[?1;2cafter the reload\nin the dark\n");
  await page.keyboard.press("Control+d");
  await expect(screen).toContainText("heard1");
  expect((await screen.innerText()).match(/asking1/g)).toHaveLength(1);

  await enter(page, "yes flood$((1))");
  await expect(screen).toContainText(/(flood1\s*){10}/);
  await page.keyboard.press("Control+c");
  await enter(page, "clear; echo calm$((1))");
  await expect(screen).toContainText("calm1");

  down = true;
  await Promise.all(sockets.splice(0).map((socket) => socket.close()));
  await expect(page.getByText("Reconnecting. What you type")).toBeVisible();
  await enter(page, "touch typed-and-left");
  await page.keyboard.press("Shift+Escape");
  await expect(page.getByRole("button", { name: "Type in the terminal" })).toBeFocused();
  await app.sidebar.getByRole("link", { name: "Terminals" }).click();
  await expect(page.getByRole("main").getByRole("link", { name: /tide-tables/ })).toContainText(folder);
  down = false;
  await expect.poll(() => fs.readdirSync(folder)).toContain("typed-and-left");
  await app.expectPresentable("terminals");
  await page.getByRole("button", { name: "End tide-tables" }).click();
  await page.getByRole("button", { name: "End terminal" }).click();
  await expect(page.getByText("No terminal is open")).toBeVisible();
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 800 } });

  test("a terminal has the keys that the keyboard lacks", async ({ app, page, api, folder }) => {
    const project = await api.post("/projects", { name: "tides", folder });
    await page.goto(`/terminals/${(await api.post("/terminals", { projectId: project.id })).id}`);
    await page.locator(".xterm-screen").tap();
    await enter(page, "PS1='$ '; clear; echo ready$((1)); cat -vT; exit 4");
    await expect(screenOf(page)).toContainText("ready1");
    const tap = (name: string) => page.getByRole("button", { name, exact: true }).tap();
    for (const name of ["Esc", "Tab", "Up", "Ctrl"]) await tap(name);
    await page.keyboard.type("aa\n");
    await expect(screenOf(page)).toContainText("^[^I^[[A^Aa");
    await app.expectPresentable("terminal-touch");
    await tap("Ctrl");
    await page.keyboard.type("d");
    await expect(page.getByText("Ended with status 4")).toBeVisible();
    await app.expectPresentable("terminal-ended");
  });
});

test("a CLI is signed in from the first screen, and from a chat's notice", async ({ app, page, stack, folder }) => {
  // Claude Code, but for a sign-in that asks nobody.
  const claude = join(stack.home, "bin/claude");
  const code = join(folder, "code");
  fs.renameSync(claude, `${claude}-real`);
  const standIn = `#!/bin/sh
case "$*" in
  "auth status") test -s ${code} ;;
  "auth login") printf 'Paste your code: '; read -r code; echo "$code" >>${code} ;;
  *) exec ${claude}-real "$@" ;;
esac`;
  try {
    fs.writeFileSync(claude, standIn, { mode: 0o755 });
    const signIn = async (name: string, text: string) => {
      await page.getByRole("button", { name, exact: true }).click();
      await expect(screenOf(page)).toContainText("Paste your code:");
      await expect(keyboardOf(page)).toBeFocused();
      await enter(page, text);
      await expect(page.getByText("The sign-in has finished.")).toBeVisible();
    };
    await page.goto("/");
    const choice = page.getByRole("radio", { name: /^Claude Code/ });
    await choice.check();
    await signIn("Sign in to Claude Code", "first");
    await app.expectPresentable("terminal-sign-in");
    await page.getByRole("button", { name: "Done" }).click();
    await expect(choice).toHaveAccessibleName(/Signed in/);

    await app.openChat("claude");
    await app.send("FAIL 401");
    await signIn("Sign in", "second");
    expect(fs.readFileSync(code, "utf8")).toBe("first\nsecond\n");
  } finally {
    fs.renameSync(`${claude}-real`, claude);
  }
});
