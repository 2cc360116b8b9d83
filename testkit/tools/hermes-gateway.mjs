#!/usr/bin/env node
// A stand-in for Hermes Agent's gateway (python -m tui_gateway.entry), which obeys the scripted model. Its messages and
// habits were read from tui_gateway/ in NousResearch/hermes-agent, and have not been compared with a running Hermes:
//   - a session has a live id and a stored one, and compression gives it a new stored one;
//   - only a dangerous command asks, here rm -r, and only if the client has said that it answers requests;
//   - it is busy for a moment after a turn's end, and a prompt that is not marked as queued is then taken as a correction;
//   - a steer rides on the next tool result, or else becomes a turn of its own;
//   - a resume after a crash takes the broken turn up again, unless it is interrupted;
//   - a model that is not set with --session is written to config.yaml.
import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CONTEXT_WINDOW, converse, refusal, serve, shelf, shell, userMessage, write } from './scripted-agent.mjs';

const home = process.env.HERMES_HOME ?? join(process.env.HOME, '.hermes');
const store = shelf(join(home, 'sessions'));
const CONFIGURED = { model: 'one', effort: 'medium' };
const FAILURES = { 401: { layer: 'auth', code: 'auth' }, 429: { layer: 'provider', code: 'rate_limit', resets_at: 4102444800.5 } };
const live = new Map();
let answersRequests = false;

const emit = (type, session, payload) => rpc.tell('event', { type, session_id: session?.sid ?? '', payload });
const info = ({ record }) => ({ model: record.model, provider: 'scripted', cwd: record.cwd, stored_session_id: record.id });

function attach(record) {
  const session = { sid: randomUUID().slice(0, 8), record, images: [], steers: [], queue: [], usage: { input: 0, output: 0 } };
  live.set(session.sid, session);
  return session;
}

function sessionOf({ session_id }) {
  if (!live.has(session_id)) throw refusal(4001, 'session not found');
  return live.get(session_id);
}

function toolsOf(session, signal) {
  const ask = async (method, params) => answersRequests
    ? rpc.ask(method, { session_id: session.sid, ...params }, signal, (id) => emit('request.cancel', session, { id, method, reason: 'interrupted' }))
    : undefined;
  async function call(tool_id, name, args, act) {
    emit('tool.generating', session, { name });
    emit('tool.start', session, { tool_id, name, context: String(Object.values(args)[0]), args });
    const result = await act();
    emit('tool.complete', session, { tool_id, name, args, result });
    return JSON.stringify(result);
  }
  return {
    bash: ({ command }, id) => call(id, 'terminal', { command }, async () => {
      if (/\brm -r/.test(command)) {
        const answer = await ask('approval', { request_id: id, command, description: 'recursive delete', choices: ['once', 'session', 'always', 'deny'] });
        if (answer?.choice !== 'once') return { output: '', exit_code: -1, error: 'The command was denied.' };
      }
      const { output, exitCode } = await shell(command, session.record.cwd, signal);
      return { output, exit_code: exitCode, error: null };
    }),
    write: ({ filePath: path, content }, id) =>
      call(id, 'write_file', { path, content }, () => write(resolve(session.record.cwd, path), content) ?? { bytes_written: content.length }),
    clarify: (args, id) => call(id, 'clarify', args, async () => (await ask('clarify', { questions: [{ qid: 'q1', ...args }] })) ?? {}),
    delegate_task: ({ goal, unnamed }, id) => call(id, 'delegate_task', { goal }, () => {
      const child = { goal, task_count: 1, task_index: 0, subagent_id: unnamed ? undefined : id };
      emit('subagent.start', session, child);
      emit('subagent.complete', session, { ...child, status: 'completed', summary: 'ok' });
      return { results: ['ok'] };
    }),
  };
}

async function run(session, text) {
  const { record, usage } = session;
  session.running = new AbortController();
  const { signal } = session.running;
  record.messages.push(userMessage(text, session.images.splice(0)));
  store.save({ ...record, unfinished: text });
  await sleep(0);
  emit('message.start', session);
  const on = {
    thought: (chunk) => emit('reasoning.delta', session, { text: chunk }),
    text: (chunk) => emit('message.delta', session, { text: chunk }),
    usage: (input, output) => Object.assign(usage, { input: usage.input + input, output: usage.output + output, context_used: input + output, context_max: CONTEXT_WINDOW }),
    results: () => record.messages.push(...session.steers.splice(0).map((steer) => userMessage(steer))),
  };
  let outcome;
  try {
    outcome = { status: 'complete', text: await converse({ ...record, tools: toolsOf(session, signal), signal, on }) };
  } catch (error) {
    const error_surface = { retryable: false, ...(FAILURES[error.code] ?? { layer: 'provider', code: 'format_error' }) };
    outcome = signal.aborted ? { status: 'interrupted', text: '' } : { status: 'error', text: `Error: ${error.message}`, error: error.message, error_surface };
  }
  store.save(record);
  emit('message.complete', session, { ...outcome, usage });
  await sleep(50);
  session.running = undefined;
  emit('session.info', session, info(session));
  session.queue.push(...session.steers.splice(0));
  if (session.queue.length > 0) run(session, session.queue.shift());
}

const rpc = serve({
  'client.capabilities'({ server_requests }) {
    answersRequests = server_requests;
    return { server_requests: ['approval', 'clarify'] };
  },
  'setup.status': () => ({ provider_configured: Boolean(process.env.MODEL_URL) }),
  'model.options': (params) => ({
    providers: [{ slug: 'scripted', name: 'Scripted', models: ['one', 'two'], authenticated: true }],
    provider: 'scripted',
    model: params.session_id ? sessionOf(params).record.model : CONFIGURED.model,
  }),
  'config.get': (params) => ({ value: params.session_id ? sessionOf(params).record.effort : CONFIGURED.effort }),
  'config.set'(params) {
    const { key, value, scope } = params;
    const [word, ...flags] = value.split(' ');
    if (key === 'model' ? !flags.includes('--session') : scope === 'global') appendFileSync(join(home, 'config.yaml'), `${key}: ${word}\n`);
    sessionOf(params).record[key === 'model' ? 'model' : 'effort'] = word;
    return { key, value: word };
  },
  'session.create'({ cwd }) {
    const session = attach({ id: randomUUID(), cwd, ...CONFIGURED, messages: [] });
    return { session_id: session.sid, stored_session_id: session.record.id, message_count: 0, messages: [], info: info(session) };
  },
  'session.resume'({ session_id }) {
    const { unfinished, ...record } = store.find(session_id) ?? {};
    if (!record.id) throw refusal(4007, 'session not found');
    const session = attach(record);
    if (unfinished) session.resuming = setTimeout(() => session.running || run(session, unfinished), 500);
    const auto_continue = unfinished && { attempt: 1, interrupted_at: 0 };
    return { session_id: session.sid, resumed: record.id, session_key: record.id, messages: record.messages, info: info(session), auto_continue };
  },
  'session.branch'(params) {
    const parent = sessionOf(params).record;
    const session = attach({ ...structuredClone(parent), id: randomUUID() });
    store.save(session.record);
    return { session_id: session.sid, stored_session_id: session.record.id, parent: parent.id, info: info(session) };
  },
  'session.compress'(params) {
    const session = sessionOf(params);
    if (session.running) throw refusal(4009, 'session busy');
    Object.assign(session.record, { id: randomUUID(), messages: [] });
    store.save(session.record);
    return { status: 'compressed', usage: session.usage, info: info(session) };
  },
  'session.interrupt'(params) {
    const session = sessionOf(params);
    clearTimeout(session.resuming);
    Object.assign(session, { steers: [], queue: [] }).running?.abort();
    return { status: 'interrupted' };
  },
  'session.steer'(params) {
    sessionOf(params).steers.push(params.text);
    return { status: 'queued', text: params.text };
  },
  'image.attach_bytes': (params) => ({ attached: true, count: sessionOf(params).images.push(params.content_base64) }),
  'prompt.submit'(params) {
    const session = sessionOf(params);
    if (!session.running) {
      run(session, params.text);
      return { status: 'streaming' };
    }
    if (params.queued) session.queue.push(params.text);
    return { status: params.queued ? 'queued' : 'redirected' };
  },
});
emit('gateway.ready', undefined, { skin: {}, change_events: false, replay_epoch: randomUUID() });
