// A CLI that shakes hands in any of the protocols, and then runs each prompt as JavaScript.
// Tests use it for what a real CLI does only rarely, or only in a later release.
import { createInterface } from "node:readline";

const AsyncFunction = (async () => {}).constructor;
const emit = (frame) => process.stdout.write(`${JSON.stringify(frame)}\n`);
let awaited;
const answer = () => new Promise((resolve) => (awaited = resolve));
const event = (body) => emit({ type: "stream_event", event: body });
const helpers = {
  emit,
  answer,
  init: () => emit({ type: "system", subtype: "init", session_id: "session" }),
  result: (fields) => emit({ type: "result", session_id: "session", ...fields }),
  block: (content) => emit({ type: "assistant", message: { content: [content] } }),
  say: (text) => helpers.block({ type: "text", text }),
  begin: () => event({ type: "content_block_start", content_block: { type: "text" } }),
  delta: (text) => event({ type: "content_block_delta", delta: { text } }),
  notify: (method, params) => emit({ method, params: { threadId: "thread", ...params } }),
  update: (update) => emit({ method: "session/update", params: { update } }),
};
const run = (code, id) => new AsyncFunction("id", ...Object.keys(helpers), code)(id, ...Object.values(helpers));

for await (const line of createInterface({ input: process.stdin })) {
  const frame = JSON.parse(line);
  if (frame.type === "control_request") {
    emit({ type: "control_response", response: { subtype: "success", request_id: frame.request_id } });
  } else if (frame.type === "user") {
    run(frame.message.content);
  } else if (frame.method === "turn/start" || frame.method === "session/prompt") {
    run((frame.params.input ?? frame.params.prompt)[0].text, frame.id);
  } else if (!frame.method) {
    awaited?.(frame);
  } else if (frame.id !== undefined) {
    emit({ id: frame.id, result: { protocolVersion: 1, sessionId: "session", thread: { id: "thread" } } });
  }
}
