import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { dirname, join } from "node:path";

/** A git checkout, as its owner uses it from a terminal. */
export class Checkout {
  constructor(readonly root: string) {}

  static holding(root: string, files: Record<string, string>) {
    const checkout = new Checkout(root);
    checkout.git("init", "--quiet");
    checkout.git("symbolic-ref", "HEAD", "refs/heads/main");
    for (const [path, text] of Object.entries(files)) checkout.write(path, text);
    checkout.commit();
    return checkout;
  }

  git(...args: string[]) {
    const who = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
    const env = { PATH: "/usr/bin:/bin", GIT_OPTIONAL_LOCKS: "0" };
    return execFileSync("git", [...who, ...args], { cwd: this.root, env, encoding: "utf8", stdio: "pipe" }).trim();
  }

  commit() {
    this.git("add", "--all");
    this.git("commit", "--quiet", "--message", "Work");
  }

  path = (name: string) => join(this.root, name);

  write(name: string, text: string | Buffer) {
    fs.mkdirSync(dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), text);
  }

  read = (name: string) => (fs.existsSync(this.path(name)) ? fs.readFileSync(this.path(name), "utf8") : undefined);
}
