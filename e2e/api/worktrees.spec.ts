import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "../support/fixtures";
import { Repository } from "../support/git";
import { ask } from "../support/talk";

interface Chat {
  id: string;
  folder: string;
  worktree: { id: string; branch: string };
}

test("a chat in a worktree keeps its project's rules and settings, and takes its forks along", async ({
  api,
  stack,
}) => {
  const repo = Repository.holding(stack.folder(), {
    "app/.claude/settings.json": '{"env":{"GREETING":"hello"}}',
    ".gitignore": "settings.local.json\n",
  });
  const { id, projectId, agentId } = await api.newChat(repo.path("app"), { harness: "claude" });
  const command = "RUN printenv GREETING > made.txt";
  await api.send(id, command);
  for (const title of ["Load this project's", "Run printenv"]) {
    const pending = async () =>
      (await api.list<{ id: string; title: string }>("/approvals?status=pending")).find((card) =>
        card.title.startsWith(title),
      );
    await expect.poll(pending, { intervals: [50] }).toBeDefined();
    await api.post(`/approvals/${(await pending())?.id}/decision`, { decision: "allow", revision: 1, remember: true });
  }

  const chat = await api.post<Chat>("/chats", { projectId, agentId, worktree: { branch: "fix tides" } });
  expect(chat.folder).toMatch(new RegExp(`^${stack.state}/runner/worktrees/project-\\w+/app$`));
  const tree = new Repository(dirname(chat.folder));
  expect([tree, repo].map((checkout) => checkout.git("branch", "--show-current"))).toEqual(["fix-tides", "main"]);
  await ask(api, chat.id, command);
  expect(tree.read("app/made.txt")).toBe("hello\n");

  const fork = await api.post<Chat>(`/chats/${chat.id}/forks`);
  const next = await api.post<Chat>(`/chats/${chat.id}/hand-offs`, { id: randomUUID(), agentId, brief: "SAY on" });
  for (const heir of [fork, next]) expect(heir).toMatchObject({ folder: chat.folder, worktree: chat.worktree });

  // Settings that only the first checkout has must not run in the worktree unasked.
  const ran = join(stack.home, `ran-${chat.id}`);
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: `touch ${ran}` }] }] };
  repo.write({ ".claude/settings.local.json": JSON.stringify({ hooks }) });
  await api.send(fork.id, "RECALL");
  await expect.poll(() => api.get(`/chats/${fork.id}`)).toMatchObject({ status: "waiting" });
  expect(fs.existsSync(ran)).toBe(false);

  const refusal = async (branch: string) =>
    (await (await api.request("POST", "/chats", { projectId, agentId, worktree: { branch } })).json()).detail;
  expect(await refusal("main")).toContain("exists already");
  expect(await refusal("--force")).toContain("does not take");
  await api.call("DELETE", `/projects/${projectId}`);
  expect(tree.read("app/made.txt")).toBe("hello\n");
  expect(await api.list("/worktrees")).toContainEqual(expect.objectContaining({ id: chat.worktree.id, chats: [] }));
});

test("over SSH, the clean-up holds back unsaved work and follows no link", async ({ api, sshd }) => {
  const repo = Repository.holding(sshd.folder("work"), { "a.txt": "a\n", ".gitignore": "cache\n" });
  const { projectId, agentId } = await api.newChat(repo.root, { harness: "claude" }, await sshd.addTo(api));
  const chat = await api.post<Chat>("/chats", { projectId, agentId, worktree: {} });
  expect(chat.folder).toContain(`${sshd.home}/.local/share/wardroom/worktrees/`);
  const tree = new Repository(chat.folder);
  const path = `/worktrees/${chat.worktree.id}`;
  const holds = async () =>
    (await api.get<{ holds: { kind: string }[] }>(`${path}/state`)).holds.map(({ kind }) => kind);
  const refused = async (query = "") => (await (await api.request("DELETE", path + query)).json()).detail;
  expect(await holds()).toEqual([]);

  tree.write({ "b.txt": "b\n" });
  tree.commit();
  tree.write({ "b.txt": "stashed\n" });
  tree.git("stash");
  tree.git("bisect", "start");
  tree.git("update-index", "--assume-unchanged", "a.txt");
  tree.write({ "b.txt": "edited\n" });
  tree.write({ "c.txt": "c\n" });
  tree.git("init", "--quiet", "cache/clone");
  expect(await holds()).toEqual(["uncommitted", "untracked", "hidden", "nested", "inProgress", "commits", "stashed"]);
  expect(await refused("?keepBranch=true")).toContain("1 file has uncommitted changes.");

  tree.git("bisect", "reset");
  tree.git("stash", "drop");
  tree.git("update-index", "--no-assume-unchanged", "a.txt");
  fs.rmSync(tree.path("cache"), { recursive: true });
  tree.commit();
  expect(await refused()).toBe("2 commits are on no other branch or remote. Nothing was removed.");
  repo.git("merge", "--quiet", chat.worktree.branch);

  fs.renameSync(tree.root, `${tree.root}-moved`);
  fs.symlinkSync(`${tree.root}-moved`, tree.root);
  expect(await refused()).toContain("no longer knows this folder");
  fs.unlinkSync(tree.root);
  fs.renameSync(`${tree.root}-moved`, tree.root);

  const terminal = await api.post("/terminals", { chatId: chat.id });
  expect(await refused()).toContain("A terminal is open in it.");
  await api.call("DELETE", `/terminals/${terminal.id}`);

  fs.symlinkSync(repo.root, tree.path("cache"));
  await api.call("DELETE", path);
  expect(fs.existsSync(tree.root)).toBe(false);
  expect(repo.git("branch", "--format=%(refname:short)")).toBe("main");
  expect(repo.git("status", "--porcelain")).toBe("");
  repo.git("fsck");

  await api.post(`${path}/restoration`);
  fs.rmSync(tree.root, { recursive: true });
  await api.post(`${path}/restoration`);
  expect(tree.read("c.txt")).toBe("c\n");
});
