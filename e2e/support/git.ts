import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { dirname, join } from "node:path";

/** A real repository, as a person in a terminal has it. */
export class Repository {
  constructor(readonly root: string) {
    this.git("init", "--quiet");
    this.git("symbolic-ref", "HEAD", "refs/heads/main");
    this.git("config", "user.name", "Test");
    this.git("config", "user.email", "test@example.com");
  }

  git(...args: string[]) {
    const env = { PATH: process.env.PATH, HOME: this.root, GIT_OPTIONAL_LOCKS: "0" };
    return execFileSync("git", ["-c", "core.quotePath=false", ...args], {
      cwd: this.root,
      env,
      encoding: "utf8",
      stdio: "pipe",
    }).trimEnd();
  }

  /** @param files null deletes one */
  write(files: Record<string, string | null>, mode?: number) {
    for (const [name, content] of Object.entries(files)) {
      const path = join(this.root, name);
      fs.mkdirSync(dirname(path), { recursive: true });
      if (content === null) fs.rmSync(path);
      else fs.writeFileSync(path, content, { mode });
    }
  }

  commit(files: Record<string, string | null>, message = "Add soundings") {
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
