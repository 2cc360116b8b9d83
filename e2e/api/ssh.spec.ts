import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "../support/fixtures";
import { newMonitor, newVenue, runNow, StandInApp, scripted } from "../support/monitors";
import { processesWith } from "../support/processes";
import { ask, items } from "../support/talk";
import { Watcher } from "../support/watcher";

test("a cut link interrupts the turn, a changed key is refused, and the chat then resumes", async ({ api, sshd }) => {
  const hostId = await sshd.addTo(api);
  const folder = sshd.folder("work");
  const { id } = await api.newChat(folder, { harness: "claude" }, hostId);
  const notices = async () => (await items(api, id)).flatMap(({ detail }) => detail?.notice?.code ?? []);
  // No sandbox is needed where the server's state is not.
  await api.call("PUT", `/chats/${id}/settings`, { permissionMode: "full" });
  expect(await ask(api, id, "SAY before the cut")).toBe("before the cut");

  const watcher = await new Watcher(api, id).connect();
  const waiting = `tail -f ${join(folder, "log")}`;
  const left = () => processesWith(waiting);
  await api.send(id, `RUN touch log; ${waiting}`);
  await expect.poll(left).toContain(waiting);
  sshd.cut();
  await expect.poll(() => watcher.endings).toEqual(["completed", "interrupted"]);
  expect(await notices()).toEqual(["link_lost"]);
  expect(await ask(api, id, "RECALL")).toMatch(/RECALLED:.*SAY before the cut/);
  await expect.poll(left).toEqual([]);

  const trusted = sshd.fingerprint;
  sshd.changeKey();
  sshd.cut();
  await expect.poll(() => api.get(`/chats/${id}`)).toMatchObject({ runtime: "dormant" });
  expect(await ask(api, id, "SAY to a stranger")).toContain(`has changed to ${sshd.fingerprint}`);
  expect((await notices()).at(-1)).toBe("host_key_changed");
  const refusalOf = async (fingerprint: string) =>
    (await api.request("POST", `/hosts/${hostId}/keys`, { fingerprint })).json();
  expect(await refusalOf(sshd.fingerprint)).toMatchObject({ code: "host_key_changed" });

  await api.call("DELETE", `/hosts/${hostId}/keys`);
  expect(await refusalOf(trusted)).toMatchObject({ code: "host_key_differs" });
  await api.post(`/hosts/${hostId}/keys`, { fingerprint: sshd.fingerprint });
  const recalled = await ask(api, id, "RECALL");
  expect(recalled).toContain("SAY before the cut");
  expect(recalled).not.toContain("to a stranger");
  watcher.drop();
});

test("folders are listed and a repository is cloned on the host", async ({ api, sshd, stack }) => {
  const hostId = await sshd.addTo(api);
  const origin = stack.folder("charts");
  fs.writeFileSync(join(origin, "README"), "soundings");
  const git = (...args: string[]) => execFileSync("git", ["-C", origin, ...args], { env: stack.env });
  git("add", ".");
  git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-qm", "Add soundings");

  const parent = sshd.folder("$(it's) mine");
  await api.post(`/hosts/${hostId}/clones`, { url: `file://${origin}`, parent: "~/$(it's) mine" });
  expect(fs.readFileSync(join(parent, "charts/README"), "utf8")).toBe("soundings");
  expect(await api.get(`/hosts/${hostId}/folders?path=${encodeURIComponent(parent)}`)).toMatchObject({
    parent: sshd.home,
    folders: [{ name: "charts", repository: true }],
  });
});

test("a monitor runs on the host, leaves no process there, and is talked to on its session", async ({ api, sshd }) => {
  const app = await StandInApp.connected(api);
  const venue = await newVenue(api, sshd.folder("shop"), { harness: "claude" }, await sshd.addTo(api));
  const instruction = scripted({ summary: "Late.", actions: [app.action("Chased")] });
  const monitor = await newMonitor(api, venue, app, { mode: "auto", instruction });

  const run = await runNow(api, monitor.id);

  expect(run).toMatchObject({ status: "ok", summary: "Late." });
  await expect.poll(() => app.texts).toEqual(["Chased"]);
  await expect.poll(() => processesWith(sshd.bin)).toEqual([]);
  await expect.poll(async () => (await items(api, run.id)).at(-1)?.detail?.notice?.code).toBe("action_outcome");
  expect(await ask(api, run.id, "RECALL")).toContain("Late.");
  expect(fs.readdirSync(join(sshd.home, ".claude/projects"))).toHaveLength(1);
});
