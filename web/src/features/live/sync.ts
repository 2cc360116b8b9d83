import { cache, refresh } from "@/api/cache";
import { live } from "./socket";

const BURST = 25;
/** How long one round of fetches may hold up the next. */
const LONGEST_ROUND = 3000;

const pause = (millis: number) => new Promise((resolve) => setTimeout(resolve, millis));

const stale = new Map<string, string[]>();
let working = false;

/** A burst of changes costs one fetch of each thing, and one more if the burst outlasts that fetch. */
async function markStale(...keys: string[][]) {
  for (const key of keys) stale.set(key.join("/"), key);
  if (working) return;
  working = true;
  while (stale.size > 0) {
    await pause(BURST);
    const round = [...stale.values()].map((key) => refresh(...key));
    stale.clear();
    await Promise.race([Promise.allSettled(round), pause(LONGEST_ROUND)]);
  }
  working = false;
}

/** Keeps the query cache in step with the server. */
export function syncCache() {
  return live.listen((frame) => {
    if (frame.type === "ready") {
      markStale(["chat"], ["chats"], ["approvals"], ["projects"], ["agents"], ["hosts"]);
      cache.refetchQueries({ type: "active", predicate: (query) => query.state.status === "error" });
    } else if (frame.type === "gone") {
      markStale(["chat", frame.chatId], ["chats"]);
    } else if (frame.type === "changed") {
      markStale(...(frame.resource === "chat" ? [["chat", frame.id], ["chats"]] : [["approvals"]]));
    }
  });
}
