import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { createServer } from "node:https";
import { type AddressInfo, connect } from "node:net";
import { pipeline } from "node:stream";

/** The browser resolves this name to loopback, but gives it none of the trust that it gives to localhost. */
export const HOME_NAME = "wardroom.home";

/** A reverse proxy that ends TLS and puts the server's own address in `Host`, as nginx does by default. */
export async function startProxy(port: number) {
  const host = "127.0.0.1";
  const certify = `req -x509 -newkey rsa:2048 -nodes -subj /CN=${HOME_NAME} -keyout -`;
  const pem = execFileSync("openssl", certify.split(" "), { stdio: "pipe" });
  const headersFor = ({ headers, socket }: IncomingMessage) => ({
    ...headers,
    host: `${host}:${port}`,
    "x-forwarded-for": socket.remoteAddress,
    "x-forwarded-host": headers.host,
    "x-forwarded-proto": "https",
  });

  const server = createServer({ key: pem, cert: pem }, (incoming, outgoing) => {
    const forwarded = request({
      host,
      port,
      path: incoming.url,
      method: incoming.method,
      headers: headersFor(incoming),
    });
    forwarded.on("response", (reply) =>
      pipeline(reply, outgoing.writeHead(reply.statusCode ?? 502, reply.headers), () => {}),
    );
    forwarded.on("error", () => outgoing.destroy());
    incoming.pipe(forwarded);
  });
  server.on("upgrade", (incoming, socket) => {
    const upstream = connect(port, host);
    const lines = Object.entries(headersFor(incoming)).map(([name, value]) => `${name}: ${value}\r\n`);
    upstream.write(`GET ${incoming.url} HTTP/1.1\r\n${lines.join("")}\r\n`);
    pipeline(socket, upstream, socket, () => {});
  });
  await once(server.listen(0, host), "listening");

  return {
    url: `https://${HOME_NAME}:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
