import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const scratch = mkdtempSync(join(tmpdir(), "wardroom-deploy-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** Nothing of the developer's: no tool here can find their cluster or their Compose settings. */
export const environment = { PATH: process.env.PATH, HOME: scratch, KUBECONFIG: join(scratch, "kubeconfig") };

export const run = (command, args, { input, env } = {}) =>
  execFileSync(command, args, {
    cwd: fileURLToPath(new URL("../..", import.meta.url)),
    env: { ...environment, ...env },
    encoding: "utf8",
    stdio: "pipe",
    input,
  });

export const compose = (env) =>
  JSON.parse(run("docker-compose", ["--env-file=/dev/null", "--profile=*", "config", "--format=json"], { env }));

const each = (folder, read) => Object.fromEntries(readdirSync(folder).map((name) => [name, read(join(folder, name))]));

export const readSecrets = (folder) => each(folder, (file) => readFileSync(file, "utf8"));

/** Runs secrets.sh, and returns each holder's secrets by name. */
export function generateSecrets(root) {
  run("deploy/secrets.sh", [root]);
  return each(root, readSecrets);
}
