import { spawn } from "node:child_process";
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { environment, run, scratch } from "./tools.mjs";

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

function save(name, text) {
  writeFileSync(join(scratch, name), text, { mode: 0o600 });
  return join(scratch, name);
}

/** Starts etcd and kube-apiserver on loopback, and returns what stops them. There is no node, so no pod runs. */
export async function startApiServer() {
  const [client, peer, port] = await freePorts(3);
  const token = randomUUID();
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const key = save("accounts.key", privateKey.export({ type: "pkcs1", format: "pem" }));
  const cluster = { server: `https://127.0.0.1:${port}`, "certificate-authority": join(scratch, "tls/apiserver.crt") };
  save(
    "kubeconfig",
    JSON.stringify({
      clusters: [{ name: "test", cluster }],
      users: [{ name: "test", user: { token } }],
      contexts: [{ name: "test", context: { cluster: "test", user: "test" } }],
      "current-context": "test",
    }),
  );

  let log = "";
  const start = (command, args) => {
    const child = spawn(command, args, { env: environment, stdio: ["ignore", "ignore", "pipe"] });
    child.stderr.on("data", (text) => {
      log = (log + text).slice(-4000);
    });
    return { child, closed: once(child, "close") };
  };
  const servers = [
    start("etcd", [
      `--data-dir=${join(scratch, "etcd")}`,
      `--listen-client-urls=http://127.0.0.1:${client}`,
      `--advertise-client-urls=http://127.0.0.1:${client}`,
      `--listen-peer-urls=http://127.0.0.1:${peer}`,
    ]),
    start("kube-apiserver", [
      `--etcd-servers=http://127.0.0.1:${client}`,
      `--secure-port=${port}`,
      `--cert-dir=${join(scratch, "tls")}`,
      `--token-auth-file=${save("tokens.csv", `${token},test,test,system:masters\n`)}`,
      `--service-account-key-file=${key}`,
      `--service-account-signing-key-file=${key}`,
      `--service-account-issuer=${cluster.server}`,
      "--authorization-mode=RBAC",
      "--bind-address=127.0.0.1",
      "--advertise-address=127.0.0.1",
      "--endpoint-reconciler-type=none",
      "--service-cluster-ip-range=10.0.0.0/24",
    ]),
  ];
  const stop = () => {
    for (const { child } of servers) child.kill("SIGKILL");
    return Promise.all(servers.map(({ closed }) => closed));
  };

  for (const deadline = Date.now() + 120_000; ; await sleep(250)) {
    try {
      run("kubectl", ["get", "--raw=/readyz", "--request-timeout=5s"]);
      return stop;
    } catch (cause) {
      if (Date.now() > deadline || servers.some(({ child }) => child.exitCode !== null)) {
        await stop();
        throw new Error(`kube-apiserver did not start:\n${log}`, { cause });
      }
    }
  }
}
