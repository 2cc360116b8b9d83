import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, test } from "../support/fixtures";

test("a CLI installs in one step, and its install script runs in the sandbox", async ({ stack, api }) => {
  const manifest = {
    name: "@openai/codex",
    version: "9.9.9",
    bin: { codex: "cli" },
    scripts: { postinstall: `ls -A '${stack.state}/server' > seen.txt; echo 'echo 9.9.9' >> cli` },
  };
  const source = fs.mkdtempSync(join(stack.scratch, "package-"));
  fs.mkdirSync(join(source, "package"));
  fs.writeFileSync(join(source, "package/cli"), "#!/bin/sh\n");
  fs.writeFileSync(join(source, "package/package.json"), JSON.stringify(manifest));
  const archive = execFileSync("tar", ["-czf", "-", "-C", source, "package"]);

  const registry = createServer(({ url, headers }, response) => {
    const version = { ...manifest, hasInstallScript: true, dist: { tarball: `http://${headers.host}/cli.tgz` } };
    const listing = { name: manifest.name, "dist-tags": { latest: "9.9.9" }, versions: { "9.9.9": version } };
    response.end(url === "/cli.tgz" ? archive : JSON.stringify(listing));
  }).listen(0, "127.0.0.1");
  await once(registry, "listening");
  const settings = join(stack.home, ".npmrc");
  const { port } = registry.address() as AddressInfo;
  fs.writeFileSync(settings, `registry=http://127.0.0.1:${port}\nupdate-notifier=false\n`);

  const installed = join(stack.state, "runner/clis/codex");
  try {
    const [host] = await api.list("/hosts");
    expect(await api.post(`/hosts/${host?.id}/harnesses/codex/install`)).toMatchObject({
      version: "9.9.9",
      path: join(installed, "node_modules/.bin/codex"),
    });
    expect(fs.readFileSync(join(installed, "node_modules/@openai/codex/seen.txt"), "utf8")).toBe("");
  } finally {
    registry.close();
    for (const path of [installed, settings]) fs.rmSync(path, { recursive: true, force: true });
  }
});
