import fs from "node:fs";
import type { Api } from "../support/api";
import { expect, test } from "../support/fixtures";
import { Repository } from "../support/git";
import { ask, items } from "../support/talk";
import { Watcher } from "../support/watcher";

const LINES = "1\n2\n3\n4\n5\n6\n7\n8\n9\n";

/** The record of the chat's turn of this number, among those that changed files. */
async function recorded(api: Api, chatId: string, number: number) {
  const all = async () => (await items(api, chatId)).filter(({ kind }) => kind === "changes");
  await expect.poll(all, { intervals: [50] }).toHaveLength(number);
  const path = `/chats/${chatId}/turn-changes/${(await all()).at(-1)?.id}`;
  const set = async (undone: boolean, revision: number) =>
    (await api.request("PUT", path, { undone, revision })).json();
  return { changes: await api.get(path), set };
}

test("a turn is undone and redone in its own files, and git's state stays the person's", async ({ api, stack }) => {
  const repo = Repository.holding(stack.folder(), {
    "app/notes.txt": LINES,
    "app/old.txt": "old\n",
    "app/.gitignore": ".env\n",
    "other/file.txt": "other\n",
  });
  repo.write({ "app/old.txt": "stashed\n" });
  repo.git("stash");
  repo.write({ "app/staged.txt": "staged\n" });
  repo.git("add", "app/staged.txt");
  repo.write({ "app/.env": "SECRET=1\n" });
  repo.write({ "app/draft é.txt": "mine\n" });
  fs.writeFileSync(repo.path("app/key.pem"), "private\n", { mode: 0o600 });
  repo.write({ "app/huge.bin": Buffer.alloc(11 << 20) });
  const own = () => [
    fs.readFileSync(repo.path(".git/index")).toString("hex"),
    repo.git("log", "--all", "--reflog", "--format=%H %D"),
  ];
  const untouched = own();

  const { id } = await api.newChat(repo.path("app"), { harness: "codex" });
  await api.call("PUT", `/chats/${id}/settings`, { permissionMode: "full" });
  await ask(
    api,
    id,
    String.raw`RUN sed -i s/1/one/ notes.txt; rm old.txt .gitignore; echo more >> draft*; echo small > huge.bin; mkdir new; printf '\0\1' > "new/$(printf 'a\nb')"`,
  );
  const turn = await recorded(api, id, 1);
  // Neither .env nor huge.bin was in the first snapshot, and an undo must not take them for the turn's.
  expect(turn.changes).toMatchObject({ files: 5, leftOut: 2, unnamed: 5, shared: false });
  expect(repo.git("ls-tree", "-r", `refs/wardroom/${id}/start`)).not.toContain("key.pem");
  repo.git("gc", "--quiet", "--prune=now");

  repo.write({ "app/notes.txt": LINES.replace("1", "uno") });
  expect(await turn.set(true, 0)).toMatchObject({
    code: "changed_since",
    detail: expect.stringMatching(/^notes.txt has/),
  });
  expect(repo.read("app/old.txt")).toBeUndefined();

  repo.write({ "app/notes.txt": LINES.replace("1", "one").replace("9", "nine") });
  expect(await turn.set(true, 0)).toMatchObject({ undone: true, revision: 1 });
  const names = ["notes.txt", "old.txt", "draft é.txt", ".env", "huge.bin", "new/a\nb"];
  const files = () => names.map((name) => repo.read(`app/${name}`));
  const undone = [LINES.replace("9", "nine"), "old\n", "mine\n", "SECRET=1\n", "small\n", undefined];
  expect(files()).toEqual(undone);

  expect(await turn.set(false, 1)).toMatchObject({ undone: false, revision: 2 });
  // The first press, arriving once more.
  expect(await turn.set(true, 0)).toMatchObject({ code: "stale_revision" });
  expect(files()).toEqual([
    LINES.replace("1", "one").replace("9", "nine"),
    undefined,
    "mine\nmore\n",
    "SECRET=1\n",
    "small\n",
    "\0\x01",
  ]);
  expect(await turn.set(true, 2)).toMatchObject({ undone: true });
  expect(files()).toEqual(undone);
  expect(own()).toEqual(untouched);

  await ask(api, id, "SAY told");
  await ask(api, id, "SAY untold");
  const sessions = `${stack.home}/.codex/sessions`;
  const heard = () =>
    fs
      .readdirSync(sessions, { recursive: true, encoding: "utf8" })
      .filter((file) => file.endsWith(".jsonl"))
      .flatMap((file) => fs.readFileSync(`${sessions}/${file}`, "utf8").split("\n"))
      .filter((line) => /"role":"user".*"SAY (un)?told/.test(line))
      .map((line) => /They undid .*notes.txt/.test(line));
  await expect.poll(heard).toEqual([true, false]);

  // A moved secret and a colleague's commit are not the turn's to take back.
  const theirs = repo.git("rev-parse", "stash");
  const old = repo
    .git("cat-file", "commit", theirs)
    .replace(/^parent .*\n/gm, "")
    .replace(/> \d+/g, "> 1000000000");
  repo.write({ "commit.txt": `${old}\n` });
  const pulled = repo.git("hash-object", "-w", "-t", "commit", "commit.txt");
  await ask(api, id, `RUN git checkout -q ${pulled}; mv .env app.conf; echo 10 >> notes.txt`);
  expect(repo.read("app/old.txt")).toBe("stashed\n");
  expect((await recorded(api, id, 2)).changes).toMatchObject({ paths: ["notes.txt"], leftOut: 2 });

  const refs = () => repo.git("for-each-ref", "refs/wardroom");
  expect(refs()).toContain(id);
  await api.call("DELETE", `/chats/${id}`);
  await expect.poll(refs).toBe("");
});

test("over SSH, what others change during a turn is told apart, and no undo runs beside a turn", async ({
  api,
  sshd,
}) => {
  const repo = Repository.holding(sshd.folder("work"), { "mine.txt": "mine\n" });
  const { id, projectId, agentId } = await api.newChat(repo.root, { harness: "claude" }, await sshd.addTo(api));
  const other = await api.post("/chats", { projectId, agentId });
  await api.call("PUT", `/chats/${other.id}/settings`, { permissionMode: "full" });
  const watcher = await new Watcher(api, id).connect();
  await api.send(id, `WRITE ${repo.path("first.txt")} first`);
  const approval = await watcher.pending();
  await expect.poll(() => repo.git("for-each-ref", `refs/wardroom/${id}`)).not.toBe("");

  await ask(api, other.id, `WRITE ${repo.path("second.txt")} second`);
  const second = await recorded(api, other.id, 1);
  expect(await second.set(true, 0)).toMatchObject({ code: "folder_busy" });
  repo.write({ "mine.txt": "edited meanwhile\n" });
  await api.post(`/approvals/${approval}/decision`, { decision: "allow", revision: 1 });
  const first = await recorded(api, id, 1);
  expect(first.changes).toMatchObject({ paths: ["first.txt"], unnamed: 0, leftOut: 2, shared: true });

  await expect.poll(() => watcher.endings).toHaveLength(1);
  await api.send(id, "SLOW 600");
  expect(await first.set(true, 0)).toMatchObject({ code: "turn_running" });
  await api.post(`/chats/${id}/stop`);
  await expect.poll(() => watcher.endings).toHaveLength(2);
  expect(await first.set(true, 0)).toMatchObject({ undone: true });
  expect(["first.txt", "second.txt", "mine.txt"].map((name) => repo.read(name)?.trim())).toEqual([
    undefined,
    "second",
    "edited meanwhile",
  ]);
  watcher.drop();
});
