// Drives a built Wardroom from outside, through the interface in docs/api.md and nothing else.
// Needs Linux, Node 20.20 or later, util-linux, ip and git. No npm dependencies.
//
//   isolate                  restarts the calling script with only loopback and an empty environment
//   Product                  starts, stops and kills the `wardroom` command
//   Api, Live, Transcript    REST, the live socket, and the reducer for its events

import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const SYNTHETIC_AGENT = resolve(import.meta.dirname, '../testkit/tools/synthetic-agent.mjs');

const PATIENCE_MS = 60_000; // for anything whose speed is not what is being checked
const START_LIMIT_MS = 120_000;

/** Polls until `probe` returns something truthy, and returns that. */
export async function until(what, probe, limitMs = PATIENCE_MS) {
  const deadline = Date.now() + limitMs;
  for (;;) {
    const value = await probe();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`waited ${limitMs / 1000} s for ${what}`);
    await sleep(25);
  }
}

/** The promise's outcome, or an error once the time is up. */
export async function within(limitMs, what, promise) {
  let timer;
  const late = new Promise((_, reject) => { timer = setTimeout(reject, limitMs, new Error(`waited ${limitMs / 1000} s for ${what}`)); });
  return Promise.race([promise, late]).finally(() => clearTimeout(timer));
}

// ---- Isolation ----

const scratch = process.env.ISOLATED_SCRATCH;

function assertIsolated() {
  const isolated = scratch && process.ppid === 1 && Object.keys(os.networkInterfaces()).join() === 'lo';
  assert(isolated, 'not inside the namespaces: call isolate() first');
}

/**
 * Restarts this script in new network, PID and IPC namespaces, and returns only in that copy. There,
 * only loopback exists, the environment holds just JAVA_HOME and the variables named in `keep`, and
 * every process and scratch folder ends with the script.
 */
export async function isolate(keep = []) {
  if (scratch) return assertIsolated();
  const kept = ['JAVA_HOME', 'TMPDIR', ...keep].filter((name) => process.env[name]).map((name) => [name, process.env[name]]);
  const env = { PATH: '/usr/sbin:/usr/bin:/sbin:/bin', ...Object.fromEntries(kept) };
  // An ordinary user keeps their own id, not a mapped 0: Codex names a folder in /tmp after it.
  const [asUser, dropCapabilities] = process.getuid() ? [['--map-current-user', '--keep-caps'], 'setpriv --inh-caps=-all --ambient-caps=-all'] : [[], ''];
  const unshare = [
    ...asUser, '--net', '--pid', '--ipc', '--fork', '--kill-child', '--mount-proc',
    'sh', '-c', `ip link set lo up && ${dropCapabilities} "$@"; exit $?`, 'sh',
  ];
  const trial = spawnSync('unshare', [...unshare, 'true'], { env, encoding: 'utf8' });
  assert(trial.status === 0, `cannot create namespaces (needs Linux, unshare and ip): ${trial.error?.message ?? trial.stderr.trim()}`);

  env.ISOLATED_SCRATCH = fs.realpathSync(fs.mkdtempSync(join(os.tmpdir(), 'wardroom-')));
  const flags = globalThis.WebSocket ? [] : ['--experimental-websocket', '--no-warnings'];
  const copy = spawn('unshare', [...unshare, process.execPath, ...flags, ...process.argv.slice(1)], { env, stdio: ['ignore', 'inherit', 'inherit'] });
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => copy.kill('SIGKILL'));
  const [status] = await once(copy, 'exit');
  removeFolder(env.ISOLATED_SCRATCH);
  process.exit(status ?? 1);
}

export function newFolder(prefix) {
  assertIsolated();
  return fs.mkdtempSync(join(scratch, `${prefix}-`));
}

export const removeFolder = (folder) => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });

/** Processes and their files come and go while they are being read. */
export function unlessGone(read, fallback) {
  try {
    return read();
  } catch (error) {
    if (['ENOENT', 'ESRCH', 'EACCES'].includes(error.code)) return fallback;
    throw error;
  }
}

/** Live processes. Inside the PID namespace these are only this script and what it started. */
export function processes() {
  assertIsolated();
  return fs.readdirSync('/proc').filter((name) => /^\d+$/.test(name)).flatMap((pid) => unlessGone(() => {
    const stat = fs.readFileSync(`/proc/${pid}/stat`, 'utf8').replace(/^.*\) /s, '').split(' ');
    if (stat[0] === 'Z') return [];
    const argv = fs.readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0');
    const own = +pid === 1 || +pid === process.pid;
    return { pid: +pid, parent: +stat[1], own, argv, cpu: (+stat[11] + +stat[12]) / 100, reapedCpu: (+stat[13] + +stat[14]) / 100 };
  }, []));
}

export const environmentOf = (pid) => unlessGone(() => fs.readFileSync(`/proc/${pid}/environ`, 'utf8').split('\0'), []);
export const stillAlive = (pids) => processes().map(({ pid }) => pid).filter((pid) => pids.includes(pid));

export function signal(pids, name) {
  assertIsolated();
  for (const pid of pids) unlessGone(() => process.kill(pid, name));
}

function listenersOn(port) {
  const rows = ['tcp', 'tcp6'].flatMap((table) => unlessGone(() => fs.readFileSync(`/proc/net/${table}`, 'utf8').trim().split('\n').slice(1), []));
  const sockets = rows.map((row) => row.trim().split(/\s+/))
    .filter(([, local, , state]) => state === '0A' && parseInt(local.split(':')[1], 16) === port)
    .map((fields) => `socket:[${fields[9]}]`);
  const openFiles = (pid) => unlessGone(() => fs.readdirSync(`/proc/${pid}/fd`), []).map((fd) => unlessGone(() => fs.readlinkSync(`/proc/${pid}/fd/${fd}`)));
  return processes().map(({ pid }) => pid).filter((pid) => openFiles(pid).some((file) => sockets.includes(file)));
}

// ---- The product ----

/** One installation: its state, HOME and log live in `folder`, and last through restarts. */
export class Product {
  port = 7411;
  token = randomBytes(24).toString('hex');

  constructor(bin, folder, env = {}) {
    assert(fs.existsSync(bin), `there is no product at ${bin}: build it, or name its launcher`);
    this.bin = resolve(bin);
    this.log = join(folder, 'console.log');
    this.home = join(folder, 'home');
    const path = join(folder, 'path');
    for (const dir of [this.home, path]) fs.mkdirSync(dir);
    fs.symlinkSync(process.execPath, join(path, 'node'));
    this.env = {
      HOME: this.home, PATH: `${path}:/usr/bin:/bin`, LANG: 'C.UTF-8', JAVA_HOME: process.env.JAVA_HOME,
      WARDROOM_HOME: join(folder, 'state'), WARDROOM_PORT: `${this.port}`, WARDROOM_OWNER_TOKEN: this.token, ...env,
    };
    this.api = new Api(`http://127.0.0.1:${this.port}`, this.token);
  }

  get running() { return Boolean(this.launcher?.pid) && this.launcher.exitCode === null && this.launcher.signalCode === null; }

  async ready() {
    const answer = await fetch(`${this.api.origin}/q/health/ready`, { signal: AbortSignal.timeout(5000) }).catch(() => null);
    await answer?.body?.cancel();
    return answer?.status === 200;
  }

  async start() {
    assertIsolated();
    const log = fs.openSync(this.log, 'a');
    this.launcher = spawn(this.bin, ['up'], { cwd: this.home, env: this.env, stdio: ['ignore', log, log], detached: true });
    fs.closeSync(log);
    try {
      await once(this.launcher, 'spawn');
      await until('/q/health/ready', () => {
        assert(this.running, `it exited (${this.launcher.exitCode ?? this.launcher.signalCode})`);
        return this.ready();
      }, START_LIMIT_MS);
    } catch (error) {
      await this.kill();
      throw new Error(`the product did not start: ${error.message}\n${this.logTail()}`);
    }
  }

  /** Signals the launcher and whatever serves the port. Agents and embedded servers are the product's to clean up. */
  async #end(name) {
    const pids = [...new Set([...(this.running ? [this.launcher.pid] : []), ...listenersOn(this.port)])];
    signal(pids, name);
    await until(`the product to exit on ${name}`, () => !this.running && !stillAlive(pids).length);
  }

  stop() { return this.#end('SIGTERM'); }
  kill() { return this.#end('SIGKILL'); }

  async restart(env = {}) {
    await this.stop();
    Object.assign(this.env, env);
    await this.start();
  }

  /** A connection as that service, to fill its tables faster than the API could. It needs `npm ci` to have run. */
  async database(service) {
    const { default: pg } = await import('pg');
    const server = join(this.env.WARDROOM_HOME, 'server');
    const port = fs.readFileSync(join(server, 'postgres/data/postmaster.pid'), 'utf8').split('\n')[3];
    const password = fs.readFileSync(join(server, `secrets/database-${service}`), 'utf8').trim();
    const db = new pg.Client({ host: '127.0.0.1', port, database: 'postgres', user: `wardroom_${service}`, password });
    await db.connect();
    return db;
  }

  logTail(lines = 30) {
    const tail = fs.readFileSync(this.log, 'utf8').trimEnd().split('\n').slice(-lines);
    return tail.map((line) => `    | ${line.slice(0, 300)}`).join('\n');
  }
}

// ---- REST ----

export class Api {
  constructor(origin, token) {
    this.origin = origin;
    this.token = token;
    this.liveUrl = `${origin.replace('http', 'ws')}/api/v1/live`;
  }

  /** Any outcome, as `{status, type, text, json, summary}`. A string body is sent as it is; `token: null` sends no credential. */
  async request(method, path, body, { token = this.token, headers } = {}) {
    const response = await fetch(`${this.origin}/api/v1${path}`, {
      method,
      headers: { ...(token && { authorization: `Bearer ${token}` }), ...(body && { 'content-type': 'application/json' }), ...headers },
      body: typeof body === 'object' ? JSON.stringify(body) : body,
      redirect: 'manual',
      signal: AbortSignal.timeout(PATIENCE_MS),
    }).catch((error) => { throw new Error(`${method} ${path}: ${error.cause?.message ?? error.message}`); });
    const [status, type, text] = [response.status, response.headers.get('content-type') ?? '', await response.text()];
    const json = text && type.includes('json') ? JSON.parse(text) : undefined;
    return { status, type, text, json, summary: `${method} ${path} answered ${status} ${text.slice(0, 200)}` };
  }

  /** The JSON of an answer that must have this status, or one of these. */
  async expect(statuses, ...request) {
    const answer = await this.request(...request);
    assert([statuses].flat().includes(answer.status), `expected ${statuses}, but ${answer.summary}`);
    return answer.json;
  }

  get(path) { return this.expect(200, 'GET', path); }
  create(path, body) { return this.expect(201, 'POST', path, body); }
  update(path, body) { return this.expect([200, 204], 'PUT', path, body); }
  async list(path) { return (await this.get(path)).items; }
  decide({ id, revision }, decision) { return this.request('POST', `/approvals/${id}/decision`, { decision, revision }); }

  async pendingApprovals(field, id) {
    return (await this.list('/approvals?status=pending')).filter((approval) => approval[field] === id);
  }

  /** Every item of a chat, oldest first, and the `seq` of the newest page. */
  async snapshot(chatId) {
    const path = `/chats/${chatId}/items?limit=100`;
    let { items, next, seq } = await this.get(path);
    for (let pages = 1; next; pages++) {
      assert(pages < 1000, 'the pages of items never end');
      const older = await this.get(`${path}&before=${encodeURIComponent(next)}`);
      [items, next] = [[...older.items, ...items], older.next];
    }
    return { items, seq };
  }
}

// ---- The live socket ----

/** What a client knows of one chat. */
export class Transcript {
  items = new Map();
  approvals = new Map();
  endings = []; // the event that ended each turn

  constructor(seq, onText) {
    this.seq = seq;
    this.onText = onText;
  }

  apply(event) {
    assert(event.seq === this.seq + 1, `seq went from ${this.seq} to ${event.seq}`);
    this.seq = event.seq;
    if (event.type === 'item') this.#upsert(event.item);
    if (event.type === 'text') this.#append(event.itemId, event.text);
    if (event.type === 'approval') this.approvals.set(event.approvalId, { id: event.approvalId, revision: event.revision, status: event.status });
    if (event.type === 'turn' && event.status !== 'started') this.endings.push(event);
  }

  load({ items, seq }) {
    for (const item of items) this.#upsert(item);
    this.seq = seq;
  }

  #upsert(update) {
    const known = this.items.get(update.id) ?? { text: '' };
    const item = { ...known, ...update, text: update.text ?? known.text };
    this.items.set(item.id, item);
    if (item.text.length > known.text.length) this.onText(item, item.text.slice(known.text.length));
  }

  #append(itemId, text) {
    const item = this.items.get(itemId);
    assert(item, `text arrived for the unknown item ${itemId}`);
    item.text += text;
    this.onText(item, text);
  }
}

/**
 * A client of the live socket. If the server drops it, it reconnects and resumes by `seq`.
 * Emits "event" (chatId, event), "text" (chatId, item, appended text) and "fault" (a broken promise).
 */
export class Live extends EventEmitter {
  transcripts = new Map();

  constructor(api) {
    super();
    this.api = api;
  }

  async connect() {
    const socket = new WebSocket(this.api.liveUrl);
    this.socket = socket;
    await within(PATIENCE_MS, 'the "ready" frame', new Promise((ready, failed) => {
      socket.onopen = () => this.#post({ type: 'hello', token: this.api.token });
      socket.onerror = socket.onclose = () => failed(new Error('the live socket closed before "ready"'));
      socket.onmessage = ({ data }) => this.#receive(data, ready).catch((error) => this.emit('fault', error));
    }));
    socket.onclose = () => this.#reconnect().catch((error) => this.emit('fault', error));
    for (const [chatId, { seq }] of this.transcripts) this.#post({ type: 'watch', chatId, after: seq });
  }

  close() {
    const { socket } = this;
    this.socket = null;
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
  }

  /** Follows a chat from `after`, which must not lie inside an unfinished item. */
  watch(chatId, after = 0) {
    this.#post({ type: 'watch', chatId, after });
    return this.#track(chatId, after);
  }

  /** Fetches a chat's items and follows it from there. */
  async load(chatId) {
    const snapshot = await this.api.snapshot(chatId);
    (this.transcripts.get(chatId) ?? this.#track(chatId, 0)).load(snapshot);
    this.#post({ type: 'watch', chatId, after: snapshot.seq });
  }

  #track(chatId, seq) {
    const transcript = new Transcript(seq, (item, text) => this.emit('text', chatId, item, text));
    this.transcripts.set(chatId, transcript);
    return transcript;
  }

  #post(frame) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(frame));
  }

  #reconnect() {
    const attempt = () => this.connect().then(() => true, () => sleep(200, false));
    return until('the live socket to reopen', () => !this.socket || attempt(), 2 * START_LIMIT_MS);
  }

  async #receive(data, ready) {
    const { type, chatId, events } = JSON.parse(data);
    if (type === 'ready') ready();
    if (type === 'reset') await this.load(chatId);
    if (type !== 'events') return;
    assert(this.transcripts.has(chatId), `events arrived for the unwatched chat ${chatId}`);
    for (const event of events) {
      this.transcripts.get(chatId).apply(event);
      this.emit('event', chatId, event);
    }
  }
}
