import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";

const FIRST = 15_000;
const BAND = 2000;
const BANDS = 8;

/** Each worker has a band of its own, since a port that another has chosen looks free until its server has started. */
const band = FIRST + BAND * (Number(process.env.TEST_PARALLEL_INDEX ?? 0) % BANDS);
let offset = randomInt(BAND);

/** Below the range that the system hands out, from which a port could be taken while its server is down. */
export async function freePort(): Promise<number> {
  for (let tried = 0; tried < BAND; tried++) {
    const port = band + (offset++ % BAND);
    const server = createServer().listen(port, "127.0.0.1");
    try {
      await once(server, "listening");
      await once(server.close(), "close");
      return port;
    } catch {
      // Taken.
    }
  }
  throw new Error(`No port from ${band} to ${band + BAND - 1} is free`);
}
