import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { join } from "node:path";
import WebSocket from "ws";
import type { Api } from "../support/api";
import { expect, test } from "../support/fixtures";
import { processesWith } from "../support/processes";
import { Typist } from "../support/typist";

const MIB = 1024 * 1024;

/** What a person expects of any terminal, wherever it runs. Each answer differs from the line that is echoed. */
async function behavesAsATerminal(api: Api, chatId: string, folder: string) {
  const shell = await Typist.open(api, { chatId });
  await shell.run('echo "[$TERM] [$WARDROOM_HOME] é$((6 * 7))"; pwd >where', /\[xterm-256color\] \[\] é42/);
  shell.tell({ type: "resize", columns: 101, rows: 37 });
  await shell.run("stty size", /37 101/);
  expect(fs.readFileSync(join(folder, "where"), "utf8")).toBe(`${folder}\n`);

  const follow = `tail -f ${join(folder, "where")}`;
  const running = () => processesWith(follow).filter((line) => line === follow).length;
  const state = () =>
    execFileSync("ps", ["-Aww", "-o", "stat=,command="], { encoding: "utf8" })
      .split("\n")
      .find((line) => line.endsWith(follow));
  shell.type(`${follow}\r`);
  await expect.poll(running).toBe(1);
  shell.type("\x1a");
  await shell.shows(/Stopped|suspended/);
  await expect.poll(state).toMatch(/^T/);
  shell.type("fg\r");
  await expect.poll(state).toMatch(/^S.*\+/);
  shell.type("\x03");
  await expect.poll(running).toBe(0);

  // Input that is sent twice counts once, and output goes on from the same byte however often the link is cut.
  await shell.run("echo once >>log; echo logged$((1))", /logged1/);
  const before = shell.text.length;
  shell.type("seq 40000; echo counted$((1))\r");
  for (let cut = 0; cut < 5; cut++) {
    await shell.connect(true);
    await once(shell.socket as WebSocket, "message");
  }
  await shell.shows(/counted1/);
  const numbers = shell.text.slice(before).match(/(?<=[\r\n])\d+(?=\r\n)/g) ?? [];
  expect(numbers.slice(-39_999).join()).toBe(Array.from({ length: 39_999 }, (_, at) => at + 2).join());
  expect(numbers.length).toBeLessThanOrEqual(40_000);
  expect(fs.readFileSync(join(folder, "log"), "utf8")).toBe("once\n");
  expect(shell.prefaces).toEqual([""]);

  shell.type(`(nohup ${follow} >/dev/null 2>&1 &); ${follow}\r`);
  await expect.poll(running).toBe(2);
  return { shell, running };
}

test("a terminal has job control, loses and doubles nothing, and ends with all it started", async ({ api, stack }) => {
  const folder = stack.folder();
  const chat = await api.newChat(folder, { harness: "claude" });
  const { shell, running } = await behavesAsATerminal(api, chat.id, folder);
  expect(await api.list("/terminals")).toMatchObject([{ id: shell.id, chatId: chat.id, title: "project", folder }]);
  await api.call("DELETE", `/terminals/${shell.id}`);
  expect(running()).toBe(0);
  expect(await api.list("/terminals")).toEqual([]);
  await expect(shell.connect()).rejects.toThrow("404");

  const other = await Typist.open(api, { projectId: chat.projectId });
  // More than a pool of connections usually holds.
  const crowd = await Promise.all(Array.from({ length: 70 }, () => new Typist(api, other.id).connect()));
  for (const viewer of crowd) viewer.drop();
  const [host] = await api.list<{ missingSandbox?: object }>("/hosts");
  if (!host?.missingSandbox) await other.run(`echo "[$(ls -A ${stack.state}/server)]"`, /\[\]/);
  other.type("echo last$((1)); exit 3\r");
  await expect.poll(() => other.exit).toEqual({ status: 3, linkLost: false });
  const late = await new Typist(api, other.id).connect();
  await expect.poll(() => late.exit).toEqual(other.exit);
  expect(late.text).toBe(other.text);
  expect(late.text).toContain("last1");
});

test("over SSH too, where a cut link ends it", async ({ api, sshd }) => {
  const folder = sshd.folder("work");
  const chat = await api.newChat(folder, { harness: "claude" }, await sshd.addTo(api));
  const { shell, running } = await behavesAsATerminal(api, chat.id, folder);
  expect(shell.text).not.toMatch(/wardroom-terminal|export /);
  await api.call("DELETE", `/terminals/${shell.id}`);
  expect(running()).toBe(0);

  const other = await Typist.open(api, { chatId: chat.id });
  await other.run("echo here$((1))", /here1/);
  sshd.cut();
  await expect.poll(() => other.exit?.linkLost).toBe(true);
});

test("a program waits for a slow screen, and a new screen gets the last MiB with its modes", async ({ api, stack }) => {
  const { projectId } = await api.newChat(stack.folder(), { harness: "claude" });
  const slow = await Typist.open(api, { projectId });
  await slow.run("echo ready$((1))", /ready1/);
  slow.keepsUp = false;
  slow.type(String.raw`printf '\033[?1049h'; yes tide | head -n 500000; echo over$((1))${"\r"}`);
  await expect.poll(() => slow.offset).toBeGreaterThanOrEqual(MIB / 4);
  const glance = await new Typist(api, slow.id).connect();
  await expect.poll(() => glance.offset).toBeGreaterThanOrEqual(MIB / 4);
  expect(Math.max(slow.offset ?? 0, glance.offset ?? 0)).toBeLessThan(MIB / 2);
  glance.drop();

  slow.keepsUp = true;
  slow.tell({ type: "shown", offset: slow.offset });
  await slow.shows(/over1/);
  expect(slow.text.match(/tide\r\n/g)).toHaveLength(500_000);

  const fresh = await new Typist(api, slow.id).connect();
  await fresh.shows(/over1/);
  expect(fresh.prefaces).toEqual([expect.stringContaining("\x1b[?1049h")]);
  expect(fresh.text.length / MIB).toBeCloseTo(1, 2);
});

test("the socket needs a credential, and a cookie counts only from the app's own page", async ({ api, stack }) => {
  const folder = stack.folder();
  const { projectId } = await api.newChat(folder, { harness: "claude" });
  const { id } = await api.post("/terminals", { projectId });
  const code = new URL(await stack.signInLink()).hash.slice(1);
  const [cookie = ""] = (await api.request("POST", "/sign-in", { code })).headers.getSetCookie()[0]?.split(";") ?? [];
  const dial = (headers: Record<string, string>, root = "api/v1") =>
    new WebSocket(`ws://127.0.0.1:${stack.port}/${root}/terminals/${id}/socket`, { headers });

  await expect(once(dial({}), "open")).rejects.toThrow("401");
  await expect(once(dial({ cookie, origin: "http://elsewhere.example" }), "open")).rejects.toThrow("403");
  for (const root of ["internal/session", "internal/runner"]) {
    await expect(once(dial({ authorization: `Bearer ${api.token}` }, root), "open")).rejects.toThrow("401");
  }
  const own = dial({ cookie, origin: api.origin });
  await once(own, "open");
  const closed = once(own, "close");
  await fetch(`${api.origin}/api/v1/sign-out`, { method: "POST", headers: { cookie, origin: api.origin } });
  await closed;

  const refusal = async (body: object) => (await api.request("POST", "/terminals", body)).json();
  expect(await refusal({})).toMatchObject({ status: 400, detail: expect.stringContaining("chatId") });
  fs.rmSync(folder, { recursive: true });
  expect(await refusal({ projectId })).toMatchObject({ code: "missing_folder" });
});
