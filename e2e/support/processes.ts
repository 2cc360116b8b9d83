import { execFileSync } from "node:child_process";

/** The command lines of the running processes that mention this text, such as a test's own folder. */
export function processesWith(text: string): string[] {
  return execFileSync("ps", ["-Aww", "-o", "command="], { encoding: "utf8" })
    .split("\n")
    .filter((line) => line.includes(text));
}
