import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import type { Api } from "./api";
import { linkClis, pointClisAt } from "./clis";

/**
 * Another machine: OpenSSH's own server on a loopback port, with keys and a HOME of its own. It is started for each
 * connection, as inetd would, so a link can be cut and a key changed at any moment.
 */
export class Sshd {
  private readonly scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "wardroom-sshd-")));
  readonly home = join(this.scratch, "home");
  /** Has the pinned CLIs, and only a login shell knows of it. */
  readonly bin = linkClis(join(this.home, "tools/bin"));
  private readonly hostKey = join(this.scratch, "host_key");
  private readonly authorizedKeys = join(this.scratch, "authorized_keys");
  private readonly config = join(this.scratch, "sshd_config");
  private readonly links = new Set<Socket>();
  private readonly listener = createServer({ noDelay: true }, (socket) => this.serve(socket));

  static async start(modelUrl: string): Promise<Sshd> {
    // As root, sshd insists on the empty folder that its service would have made.
    if (process.getuid?.() === 0 && process.platform === "linux") fs.mkdirSync("/run/sshd", { recursive: true });
    const sshd = new Sshd();
    pointClisAt(sshd.home, modelUrl);
    for (const profile of [".profile", ".zprofile"]) {
      fs.writeFileSync(join(sshd.home, profile), `export PATH="${sshd.bin}:/usr/bin:/bin"\n`);
    }
    sshd.changeKey();
    const settings = [
      `HostKey ${sshd.hostKey}`,
      `AuthorizedKeysFile ${sshd.authorizedKeys}`,
      `SetEnv HOME=${sshd.home}`,
      "AuthenticationMethods publickey",
      "PermitUserRC no",
      "StrictModes no",
      "Subsystem sftp internal-sftp",
    ];
    fs.writeFileSync(sshd.config, `${settings.join("\n")}\n`);
    await once(sshd.listener.listen(0, "127.0.0.1"), "listening");
    return sshd;
  }

  private serve(socket: Socket) {
    const server = spawn("/usr/sbin/sshd", ["-i", "-e", "-f", this.config], {
      env: {},
      stdio: ["pipe", "pipe", "ignore"],
    });
    this.links.add(socket);
    for (const stream of [socket, server.stdin, server.stdout]) stream.on("error", () => socket.destroy());
    socket.pipe(server.stdin);
    server.stdout.pipe(socket);
    socket.on("close", () => {
      this.links.delete(socket);
      server.stdin.destroy();
      server.stdout.destroy();
    });
  }

  get destination(): string {
    return `${userInfo().username}@127.0.0.1:${(this.listener.address() as AddressInfo).port}`;
  }

  /** As the machine itself would list it. */
  get fingerprint(): string {
    return execFileSync("ssh-keygen", ["-lf", `${this.hostKey}.pub`], { encoding: "utf8" }).split(" ")[1] ?? "";
  }

  changeKey(): void {
    fs.rmSync(this.hostKey, { force: true });
    execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", this.hostKey]);
  }

  authorize(publicKey: string): void {
    fs.appendFileSync(this.authorizedKeys, `${publicKey}\n`);
  }

  /** Replaces one of the machine's programs with a script, for the connections that follow. */
  replace(program: string, script: string): void {
    const folder = join(this.scratch, "programs");
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(join(folder, program), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    // Of two lines for one setting, the first counts.
    const setting = `SetEnv HOME=${this.home} PATH=${folder}:/usr/bin:/bin`;
    fs.writeFileSync(this.config, `${setting}\n${fs.readFileSync(this.config, "utf8")}`);
  }

  /** Drops every open connection. New ones still work. */
  cut(): void {
    for (const socket of this.links) socket.resetAndDestroy();
  }

  folder(name: string): string {
    const folder = join(this.home, name);
    fs.mkdirSync(folder);
    return folder;
  }

  /** Adds it as a host that is ready for use, and answers the host's id. */
  async addTo(api: Api, via?: string): Promise<string> {
    const { id } = await api.post("/hosts", { name: "forge", destination: this.destination, via });
    this.authorize((await api.post<{ publicKey: string }>(`/hosts/${id}/ssh/key`)).publicKey);
    await api.post(`/hosts/${id}/keys`, { fingerprint: this.fingerprint });
    return id;
  }

  async dispose(): Promise<void> {
    this.cut();
    await once(this.listener.close(), "close");
    fs.rmSync(this.scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}
