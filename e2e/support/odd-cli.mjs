// Speaks Claude Code's protocol, and does on cue what the real CLI cannot be made to:
//   CRASH    exits before it confirms the message, the first time that it is asked in a folder
//   NOVELTY  sends a message and a request of kinds that no adapter knows, then says how it was answered
import { randomUUID } from "node:crypto";
import { existsSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

const send = (frame) => console.log(JSON.stringify({ session_id: "odd", ...frame }));

function finish(text) {
  send({ type: "assistant", message: { id: randomUUID(), content: [{ type: "text", text }] } });
  send({ type: "result", subtype: "success", is_error: false });
}

function begin(prompt) {
  if (prompt.includes("CRASH") && !existsSync("crashed")) {
    writeFileSync("crashed", "");
    process.exit(1);
  }
  send({ type: "system", subtype: "init" });
  if (!prompt.includes("NOVELTY")) return finish("Got it");
  send({ type: "weather_report", outlook: "<b>fog</b>" });
  send({ type: "control_request", request_id: "novel", request: { subtype: "open_hatch", hatch: "aft" } });
}

for await (const line of createInterface({ input: process.stdin })) {
  const { type, request_id, response, message } = JSON.parse(line);
  if (type === "user") begin(JSON.stringify(message.content));
  if (type === "control_response") finish(`Answered with ${response.subtype}`);
  if (type === "control_request") {
    send({ type: "control_response", response: { subtype: "success", request_id, response: {} } });
  }
}
