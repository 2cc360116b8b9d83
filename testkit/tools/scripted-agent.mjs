// The loop that the stand-in agents share: it asks the scripted model at MODEL_URL, and really runs the tools that it calls.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';

export const CONTEXT_WINDOW = 200_000;
export const refusal = (code, message) => Object.assign(new Error(message), { code });

/** Sessions as JSON files in one folder. */
export function shelf(folder) {
  const fileOf = (id) => join(folder, `${encodeURIComponent(id)}.json`);
  const read = (file) => JSON.parse(readFileSync(file, 'utf8'));
  return {
    save(session) {
      mkdirSync(folder, { recursive: true });
      writeFileSync(`${fileOf(session.id)}.new`, JSON.stringify(session));
      renameSync(`${fileOf(session.id)}.new`, fileOf(session.id));
    },
    find: (id) => (existsSync(fileOf(id)) ? read(fileOf(id)) : undefined),
    all: () => (existsSync(folder) ? readdirSync(folder) : []).filter((name) => name.endsWith('.json')).map((name) => read(join(folder, name))),
  };
}

/** JSON-RPC over standard input and output. */
export function serve(methods) {
  const send = (frame) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...frame })}\n`);
  const waiting = new Map();
  let requests = 0;
  createInterface({ input: process.stdin }).on('close', () => process.exit()).on('line', async (line) => {
    const { id, method, params, result } = JSON.parse(line);
    if (!method) return waiting.get(id)?.(result);
    try {
      if (!Object.hasOwn(methods, method)) throw refusal(-32601, `unknown method: ${method}`);
      const answer = await methods[method](params ?? {});
      if (id !== undefined) send({ id, result: answer ?? {} });
    } catch (error) {
      send({ id, error: { code: Number.isInteger(error.code) ? error.code : -32603, message: error.message } });
    }
  });
  return {
    tell: (method, params) => send({ method, params }),
    ask: (method, params, signal, withdrawn) => new Promise((resolve, reject) => {
      const id = `srq-${++requests}`;
      const abort = () => {
        withdrawn?.(id);
        reject(signal.reason);
      };
      signal.addEventListener('abort', abort, { once: true });
      waiting.set(id, (result) => {
        signal.removeEventListener('abort', abort);
        resolve(result);
      });
      send({ id, method, params });
    }),
  };
}

export async function shell(command, cwd, signal) {
  const child = spawn('sh', ['-c', command], { cwd, signal, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => { output += text; });
  const [exitCode] = await once(child, 'close');
  return { output, exitCode };
}

export function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

export const userMessage = (text, images = []) => ({
  role: 'user',
  content: [{ type: 'text', text }, ...images.map((url) => ({ type: 'image_url', image_url: { url } }))],
});

/** Answers the last of `messages`, and adds to them. A failure of the model's has its HTTP status as its code. */
export async function converse({ messages, model, effort, tools, signal, on }) {
  const offered = Object.keys(tools).map((name) => ({ type: 'function', function: { name } }));
  for (;;) {
    const body = JSON.stringify({ model, reasoning_effort: effort, stream: true, messages, tools: offered });
    const response = await fetch(`${process.env.MODEL_URL}/v1/chat/completions`, { method: 'POST', body, signal });
    if (!response.ok) throw refusal(response.status, (await response.json()).error.message);
    const reply = { role: 'assistant', content: '' };
    const calls = [];
    messages.push(reply);
    for await (const line of createInterface({ input: Readable.fromWeb(response.body) })) {
      if (!line.startsWith('data: {')) continue;
      const { choices: [{ delta }], usage } = JSON.parse(line.slice('data: '.length));
      if (delta.reasoning_content) on.thought(delta.reasoning_content);
      if (delta.content) on.text(delta.content);
      if (usage) on.usage(usage.prompt_tokens, usage.completion_tokens);
      reply.content += delta.content ?? '';
      calls.push(...(delta.tool_calls ?? []));
    }
    if (calls.length === 0) return reply.content;
    for (const { id, function: call } of calls) {
      messages.push({ role: 'tool', tool_call_id: id, content: await tools[call.name](JSON.parse(call.arguments), id) });
    }
    on.results?.();
  }
}
