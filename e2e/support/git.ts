import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { dirname, join } from "node:path";

/** By name. Null deletes one. */
type Files = Record<string, string | Buffer | null>;

/** A real repository, as a person in a terminal has it. */
export class Repository {
  /** @param root of one that exists, or of a worktree */
  constructor(readonly root: string) {}

  static create(root: string) {
    const repository = new Repository(root);
    repository.git("init", "--quiet");
    repository.git("symbolic-ref", "HEAD", "refs/heads/main");
    repository.git("config", "user.name", "Test");
    repository.git("config", "user.email", "test@example.com");
    return repository;
  }

  static holding(root: string, files: Files) {
    const repository = Repository.create(root);
    repository.commit(files);
    return repository;
  }

  path = (name: string) => join(this.root, name);

  read = (name: string) => (fs.existsSync(this.path(name)) ? fs.readFileSync(this.path(name), "utf8") : undefined);

  git(...args: string[]) {
    const env = { PATH: process.env.PATH, HOME: this.root, GIT_OPTIONAL_LOCKS: "0" };
    return execFileSync("git", ["-c", "core.quotePath=false", ...args], {
      cwd: this.root,
      env,
      encoding: "utf8",
      stdio: "pipe",
    }).trimEnd();
  }

  write(files: Files, mode?: number) {
    for (const [name, content] of Object.entries(files)) {
      const path = this.path(name);
      fs.mkdirSync(dirname(path), { recursive: true });
      if (content === null) fs.rmSync(path);
      else fs.writeFileSync(path, content, { mode });
    }
  }

  commit(files: Files = {}, message = "Add soundings") {
    this.write(files);
    this.git("add", "--all");
    this.git("commit", "--quiet", "--message", message);
  }

  hook(name: string, script: string | null) {
    this.write({ [`.git/hooks/${name}`]: script && `#!/bin/sh\n${script}\n` }, 0o755);
  }

  /** Adds a bare repository beside it as origin, and answers its path. */
  addOrigin() {
    const origin = `${this.root}.git`;
    this.git("init", "--quiet", "--bare", origin);
    this.git("remote", "add", "origin", origin);
    return origin;
  }
}

export const numbered = (count: number, word = "line") =>
  Array.from({ length: count }, (_, index) => `${word} ${index + 1}\n`).join("");
