import fs from "node:fs";
import { join } from "node:path";
import type { Api } from "../support/api";
import { expect, test } from "../support/fixtures";
import { numbered, Repository } from "../support/git";

interface Changes {
  head?: object;
  files: { path: string; oldPath?: string; state: string; type: string; added: number; removed: number }[];
  more: number;
}

async function gitOf(api: Api, folder: string, hostId?: string) {
  const route = `/chats/${(await api.newChat(folder, { harness: "claude" }, hostId)).id}/git`;
  const changes = (query = {}) => api.get<Changes>(`${route}?${new URLSearchParams(query)}`);
  return {
    changes,
    list: async (query = {}) =>
      (await changes(query)).files.map(
        ({ path, oldPath, state, type, added, removed }) =>
          `${oldPath ? `${oldPath} > ` : ""}${path}: ${state} ${type} +${added} -${removed}`,
      ),
    diff: async (path: string, query = {}) =>
      (await api.request("GET", `${route}/diff?${new URLSearchParams({ path, ...query })}`)).json(),
    /** Its answer, or its refusal. */
    post: async (verb: string, body?: object) => (await api.request("POST", `${route}/${verb}`, body)).json(),
  };
}

const ODD = ['-rf "it\'s" $(x).txt', ":(top)*", "new\nline\\", "潮汐 表.md"];

test("every kind of change is listed and compared, and looking leaves no trace", async ({ api, stack }) => {
  const repository = Repository.create(stack.folder());
  const { root } = repository;
  repository.commit({
    ".gitattributes": "*.txt filter=a=b diff=own\n",
    ".gitignore": "*.log\n",
    "app/edited.txt": numbered(20),
    "app/touched.txt": "same\n",
    "crlf.txt": "one\r\ntwo",
    "gone.txt": "gone\n",
    "moved.txt": numbered(30, "moved"),
    "run.sh": "true\n",
    "to-folder": "file\n",
    "to-link": "file\n",
  });
  fs.mkdirSync(join(root, "module"));
  const module = Repository.create(join(root, "module"));
  module.commit({ a: "1\n" });
  repository.commit({});
  module.commit({ a: "2\n" });
  fs.mkdirSync(join(root, "nested"));
  Repository.create(join(root, "nested")).commit({ a: "1\n" });
  repository.write({
    ...Object.fromEntries(ODD.map((name) => [name, "odd\n"])),
    "app/edited.txt": numbered(20).replace("line 10", "ten"),
    "app/moved.txt": `${numbered(30, "moved")}more\n`,
    "crlf.txt": "one\r\ntwo\r\n",
    empty: "",
    "gone.txt": null,
    "huge.csv": numbered(250_000),
    "ignored.log": "secret\n",
    "image.png": "\0PNG",
    "moved.txt": null,
    "to-folder": null,
    "to-folder/inside": "other\n",
    "to-link": null,
  });
  fs.chmodSync(join(root, "run.sh"), 0o755);
  fs.symlinkSync("ignored.log", join(root, "to-link"));
  fs.utimesSync(join(root, "app/touched.txt"), 1, 1);

  const trace = join(root, "../ran");
  for (const key of ["core.fsmonitor", "diff.external", "diff.own.textconv", "diff.own.command", "filter.a=b.clean"]) {
    for (const each of [repository, module]) each.git("config", key, `echo ${key} >> ${trace}; cat`);
  }
  repository.git("config", "filter.a=b.required", "true");
  repository.hook("post-index-change", `echo hook >> ${trace}`);
  const inside = () =>
    fs
      .readdirSync(join(root, ".git"), { recursive: true, encoding: "utf8" })
      .map((name) => [name, fs.statSync(join(root, ".git", name)).mtimeMs]);
  const before = inside();

  const git = await gitOf(api, join(root, "app"));
  expect(await git.list()).toEqual([
    `${ODD[0]}: added text +1 -0`,
    `${ODD[1]}: added text +1 -0`,
    "app/edited.txt: modified text +1 -1",
    "moved.txt > app/moved.txt: renamed text +1 -0",
    "crlf.txt: modified text +1 -1",
    "empty: added text +0 -0",
    "gone.txt: deleted text +0 -1",
    "huge.csv: added text +250000 -0",
    "image.png: added binary +0 -0",
    "module: modified submodule +1 -1",
    "nested/: added repository +0 -0",
    `${ODD[2]}: added text +1 -0`,
    "run.sh: modified text +0 -0",
    "to-folder: deleted text +0 -1",
    "to-folder/inside: added text +1 -0",
    "to-link: modified link +1 -1",
    `${ODD[3]}: added text +1 -0`,
  ]);
  const hunks = async (path: string, query = {}) => (await git.diff(path, query)).hunks;
  for (const name of ODD) expect(await hunks(name)).toBe("@@ -0,0 +1 @@\n+odd\n");
  expect(await hunks("app/edited.txt")).toMatch(/^@@ -7,7 .*-line 10\n\+ten\n/s);
  expect(await hunks("app/edited.txt", { whole: true })).toMatch(/^@@ -1,20 /);
  expect(await hunks("app/moved.txt", { oldPath: "moved.txt" })).toMatch(/^@@ -28,3 .* moved 30\n\+more\n$/s);
  expect(await hunks("crlf.txt")).toBe("@@ -1,2 +1,2 @@\n one\r\n-two\n\\ No newline at end of file\n+two\r\n");
  expect(await hunks("to-folder")).toBe("@@ -1 +0,0 @@\n-file\n");
  expect(await hunks("to-link")).toMatch(/-file\n@@.*\n\+ignored.log\n/);
  expect(await hunks("module")).toContain("+Subproject commit");
  expect(await hunks("ignored.log")).toBe("");
  const huge = await git.diff("huge.csv");
  expect([huge.cut, /\n\+line \d+\n$/.test(huge.hunks.slice(-30))]).toEqual([true, true]);
  expect(await git.diff("../outside")).toMatchObject({ code: "invalid_request" });

  const [from, to] = module.git("rev-parse", "HEAD^{tree}", "HEAD~^{tree}").split("\n");
  expect(await git.diff("a", { from, to })).toMatchObject({ code: "changes_gone" });
  expect(await git.diff("a", { from: "--output=x", to })).toMatchObject({ code: "invalid_request" });
  const [first, second] = repository.git("rev-parse", "HEAD~^{tree}", "HEAD^{tree}").split("\n");
  expect(await git.list({ from: first, to: second })).toEqual(["module: added submodule +1 -0"]);
  expect(await hunks("module", { from: second, to: first })).toContain("-Subproject commit");
  expect((await git.changes()).head).toMatchObject({ prefix: "app/", branch: "main", subject: "Add soundings" });
  expect(fs.existsSync(trace)).toBe(false);
  expect(inside()).toEqual(before);
});

test("from no repository to a first commit, a conflict, a detached HEAD and a flood of files", async ({
  api,
  stack,
}) => {
  const root = stack.folder();
  fs.rmSync(join(root, ".git"), { recursive: true });
  const git = await gitOf(api, root);
  expect(await git.changes()).toEqual({ files: [], more: 0 });
  expect(await git.post("push")).toMatchObject({ code: "not_a_repository" });

  const repository = Repository.create(root);
  repository.write({ tide: "low\n" });
  repository.git("config", "status.showUntrackedFiles", "no");
  expect(await git.changes()).toMatchObject({ head: { untrackedHidden: true }, files: [] });
  repository.git("config", "--unset", "status.showUntrackedFiles");
  expect(await git.list()).toEqual(["tide: added text +1 -0"]);
  expect(await git.post("commit", { message: "#1 Begin", paths: ["tide"] })).toMatchObject({ subject: "#1 Begin" });
  expect(await git.post("push")).toMatchObject({ code: "no_remote" });

  repository.git("switch", "--quiet", "--create", "other");
  repository.commit({ tide: "high\n" });
  repository.git("switch", "--quiet", "main");
  repository.commit({ tide: "slack\n" });
  expect(() => repository.git("merge", "other")).toThrow();
  expect(await git.list()).toEqual(["tide: conflicted text +4 -0"]);
  expect((await git.diff("tide")).hunks).toContain("+<<<<<<< HEAD");
  expect(await git.post("commit", { message: "Half", paths: ["tide"] })).toMatchObject({ code: "git_operation" });
  repository.git("merge", "--abort");

  repository.write({ tide: null, "tide/table": "slack\n" });
  fs.writeFileSync(Buffer.from(join(root, "marée"), "latin1"), "haute\n");
  expect(await git.list()).toEqual(["mar\ufffde: added text +1 -0", "tide > tide/table: renamed text +0 -0"]);
  expect((await git.diff("tide/table", { oldPath: "tide" })).hunks).toBe("");
  await git.post("commit", { message: "Move", paths: ["mar\ufffde", "tide/table", "tide"] });
  expect(repository.git("status", "--short")).toBe("");
  repository.git("reset", "--quiet", "--hard", "HEAD~");

  repository.addOrigin();
  repository.git("switch", "--quiet", "--detach");
  expect(await git.post("push")).toMatchObject({ code: "no_branch" });
  repository.write({ tide: "ebb\n", ...Object.fromEntries(Array.from({ length: 5100 }, (_, at) => [`a/${at}`, ""])) });
  const { files, more } = await git.changes();
  expect([files.length, more, files.at(-1)?.path]).toEqual([5000, 101, "tide"]);

  fs.rmSync(root, { recursive: true });
  expect(await git.post("fetch")).toMatchObject({ code: "folder_missing" });
});

test("over SSH, chosen files are committed, pushed and offered in one pull request", async ({ api, sshd }) => {
  const repository = Repository.create(sshd.folder("it's work"));
  repository.commit({ ".env": "old\n", kept: "1\n", old: numbered(9) });
  const origin = repository.addOrigin();
  repository.git("push", "--quiet", "origin", "main");
  const pushed = (branch: string) => repository.git("-C", origin, "log", "-1", "--format=%s", branch);

  // Stands in for GitHub's CLI, signed in once the file is there.
  const calls = join(sshd.home, "pull-requests");
  const gh = `#!/bin/sh
    [ -e ${calls} ] || exit 1
    case "$1 $2" in
      "pr view") [ -s ${calls} ] || { echo 'no pull requests found for branch "x"' >&2; exit 1; } ;;
      "pr create") echo "$* $(cat)" >> ${calls} ;;
    esac
    echo https://github.invalid/team/app/pull/7`;
  fs.writeFileSync(join(sshd.bin, "gh"), gh, { mode: 0o755 });
  const git = await gitOf(api, repository.root, await sshd.addTo(api));

  repository.git("switch", "--quiet", "--create", "fix/tide#2", "--track", "origin/main");
  repository.git("rm", "--quiet", "--cached", ".env");
  repository.write({ kept: "staged\n" });
  repository.git("add", "kept");
  const odd = Object.fromEntries(ODD.map((name) => [name, "odd\n"]));
  repository.write({
    ...odd,
    ".env": "secret\n",
    ".gitignore": ".env\n",
    kept: "edited\n",
    new: numbered(9),
    old: null,
  });
  const commit = { message: "Mend 潮\n\nBecause.", paths: [...ODD, ".env", "new", "old"] };
  const status = () => repository.git("status", "--short");
  const before = status();
  repository.hook("pre-commit", "echo 'lint: too salty'; exit 1");
  expect(await git.post("commit", commit)).toMatchObject({
    code: "commit_failed",
    detail: expect.stringContaining("too salty"),
  });
  expect(status()).toBe(before);

  repository.hook("pre-commit", "echo 2 > version && git add version");
  expect(await git.post("commit", commit)).toMatchObject({ subject: "Mend 潮", upstream: "origin/main", ahead: 1 });
  expect(await git.post("commit", commit)).toMatchObject({ code: "not_changed" });
  repository.hook("pre-commit", null);
  expect(repository.git("ls-tree", "-z", "--name-only", "HEAD").split("\0").sort()).toEqual(
    ["", ...ODD, "kept", "new", "version"].sort(),
  );
  expect([status(), repository.git("show", ":kept")]).toEqual(["MM kept\n?? .gitignore", "staged"]);

  expect(await git.post("push")).toMatchObject({ upstream: "origin/fix/tide#2", ahead: 0 });
  expect([pushed("main"), pushed("fix/tide#2")]).toEqual(["Add soundings", "Mend 潮"]);
  repository.git("config", "remote.origin.push", "+refs/heads/*:refs/heads/*");
  repository.git("commit", "--quiet", "--amend", "--message", "Rewritten");
  expect(await git.post("push")).toMatchObject({ code: "push_rejected" });
  expect(pushed("fix/tide#2")).toBe("Mend 潮");
  repository.git("update-ref", "-d", "refs/remotes/origin/fix/tide#2");
  expect(await git.post("fetch")).toMatchObject({ ahead: 1, behind: 1 });
  repository.git("reset", "--quiet", "--soft", "@{upstream}");

  // Only a push is made from here on, and that goes to the folder.
  repository.git("config", "remote.origin.pushurl", origin);
  repository.git("config", "remote.origin.url", "https://me:hunter2@github.invalid/team/app.git");
  const request = { title: "-Tide & time", body: "It was $HOME" };
  expect(await git.post("pull-request", request)).toEqual({
    outcome: "form",
    url: "https://github.invalid/team/app/compare/fix/tide%232?expand=1&title=-Tide%20%26%20time&body=It%20was%20%24HOME",
  });
  fs.writeFileSync(calls, "");
  const url = "https://github.invalid/team/app/pull/7";
  const both = await Promise.all([git.post("pull-request", request), git.post("pull-request", request)]);
  expect(both).toContainEqual({ outcome: "created", url });
  expect(await git.post("pull-request", request)).toEqual({ outcome: "existing", url });
  expect(fs.readFileSync(calls, "utf8")).toBe(
    "pr create --body-file - --title=-Tide & time --draft=false It was $HOME\n",
  );

  repository.hook("pre-push", "git config remote.origin.url; exit 1");
  expect(await git.post("push")).toMatchObject({
    code: "push_failed",
    detail: expect.stringContaining("https://github.invalid/team"),
  });
  repository.git("symbolic-ref", "HEAD", "refs/heads/main");
  expect(await git.post("pull-request", request)).toMatchObject({ code: "on_trunk" });
});
