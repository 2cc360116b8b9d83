import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";

export async function dial(port: number): Promise<Socket | undefined> {
  const socket = connect({ port, host: "127.0.0.1", noDelay: true });
  return once(socket, "connect").then(
    () => socket,
    () => undefined,
  );
}

/** A service's name: each connection goes to the next replica that takes it. */
export class Balancer {
  readonly replicas: number[] = [];
  private readonly clients = new Set<Socket>();
  private readonly server = createServer({ noDelay: true }, (client) => this.join(client));
  private turn = 0;

  constructor(readonly port: number) {
    this.server.listen(port, "127.0.0.1");
  }

  private async join(client: Socket): Promise<void> {
    this.clients.add(client);
    client.on("error", () => {}).on("close", () => this.clients.delete(client));
    const first = this.turn++ % this.replicas.length;
    for (const port of [...this.replicas.slice(first), ...this.replicas.slice(0, first)]) {
      const replica = await dial(port);
      if (!replica) continue;
      replica.on("error", () => client.destroy());
      client.on("close", () => replica.destroy());
      client.pipe(replica).pipe(client);
      return;
    }
    client.destroy();
  }

  /** Ends the kept-alive connections, so that their successors spread over the replicas that there are now. */
  redistribute(): void {
    for (const client of this.clients) client.destroy();
  }

  close(): void {
    this.server.close();
    this.redistribute();
  }
}
