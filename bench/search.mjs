#!/usr/bin/env node
// Measures search on a built Wardroom. It needs `npm ci` to have run.
//
//   node bench/search.mjs --wardroom LAUNCHER [--items 1000000]
//
// It exits with 1 if a kind of search takes more than 200 ms at p95, or misses an item that it was taken from.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { isolate, newFolder, Product, SYNTHETIC_AGENT } from './wardroom.mjs';

const { values: options } = parseArgs({ options: { wardroom: { type: 'string' }, items: { type: 'string', default: '1000000' } } });
const ITEMS = Number(options.items);
assert(options.wardroom && ITEMS >= 1000, 'usage: search.mjs --wardroom LAUNCHER [--items N]');
await isolate();

const PER_CHAT = 1000;
const SAMPLES = 60;
const LIMIT_MS = 200;

let seed = 1;
function below(bound) {
  seed = (seed * 48271) % 2147483647;
  return seed % bound;
}
const oneOf = (list) => list[below(list.length)];

// Real prose and code: this repository's own lines.
const root = new URL('..', import.meta.url).pathname;
const paths = execFileSync('git', ['ls-files', '*.java', '*.ts', '*.tsx', '*.md'], { cwd: root, encoding: 'utf8' }).trim().split('\n');
const lines = paths.flatMap((path) => fs.readFileSync(root + path, 'utf8').split('\n')).map((line) => line.trim()).filter((line) => line.length > 20);
const han = (length) => String.fromCodePoint(...Array.from({ length }, () => 0x4e00 + below(below(3000) + 1)));

function text(number) {
  const length = number % 100 === 0 ? 40 : 1 + below(3);
  const start = below(lines.length);
  const body = number % 10 === 1 ? han(40) : lines.slice(start, start + length).join('\n');
  return `${body}\n${oneOf(paths)} req${below(2 ** 30).toString(36)}`;
}

const product = new Product(options.wardroom, newFolder('search'));
const { api } = product;
await product.start();
const projects = [];
for (const name of ['large', 'small']) projects.push((await api.create('/projects', { name, folder: newFolder(name) })).id);
const agentId = (await api.create('/agents', { name: 'bench', harness: 'claude', command: [process.execPath, SYNTHETIC_AGENT] })).id;

const db = await product.database('session');
const samples = [];
const started = performance.now();
for (let first = 0; first < ITEMS; first += PER_CHAT) {
  const { id } = await api.create('/chats', { projectId: projects[first ? 0 : 1], agentId });
  const texts = Array.from({ length: PER_CHAT }, (_, i) => text(first + i));
  await db.query(`
    insert into item (chat_id, id, position, body, text)
    select $1, n, n, json_build_object('id', n::text, 'kind', 'assistant', 'status', 'completed'), text
    from unnest($2::text[]) with ordinality as given (text, n)`, [id, texts]);
  samples.push({ plain: texts[2 + 10 * below(90)], chinese: texts[1] });
}
while ((await api.get('/search?q=wait&limit=1')).indexing) await sleep(2000);
const report = (figure, value) => console.log(`| ${figure} | ${value} |`);
report('Storing and indexing', `${((performance.now() - started) / 1000).toFixed(0)} s`);
const size = async (table) => (await db.query('select pg_size_pretty(pg_total_relation_size($1)) as size', [table])).rows[0].size;
report('The items; their index', `${await size('item')}; ${await size('search_entry')}`);
await db.end();

const words = () => oneOf(samples).plain.match(/\b[A-Za-z]{3,}\b/g);
const common = () => oneOf(['the', 'a', 'import', 'src', 'java', 'const', 'and', 'return']);
const SEARCHES = {
  'A common word': () => ({ q: common() }),
  'Two words of one item': (all = words()) => ({ q: `${oneOf(all)} ${oneOf(all)}` }),
  'The first three letters of a word': () => ({ q: oneOf(words()).slice(0, 3) }),
  'An id that is in one item': () => ({ q: oneOf(samples).plain.split(' ').at(-1) }),
  'A path': () => ({ q: oneOf(samples).plain.split('\n').at(-1).split(' ')[0] }),
  'Two to four Chinese characters': () => ({ q: oneOf(samples).chinese.slice(5, 7 + below(3)) }),
  'A phrase': () => ({ q: `"${oneOf(samples).plain.match(/[A-Za-z]\w*[\s,.]+[A-Za-z]\w*|req\w+$/)[0]}"`, mayMiss: true }),
  'A common word in the oldest, small project': () => ({ q: common(), projectId: projects[1] }),
  'A common word and one that is nowhere': () => ({ q: `${common()} zzq${below(1e6)}`, mayMiss: true }),
};

for (const [name, make] of Object.entries(SEARCHES)) {
  const times = [];
  for (let i = 0; i < SAMPLES; i++) {
    const { mayMiss, ...query } = make();
    const start = performance.now();
    const { items, problems } = await api.get(`/search?${new URLSearchParams({ ...query, limit: 30 })}`);
    times.push(performance.now() - start);
    assert(problems.length === 0 && (mayMiss || items.length > 0), `nothing for ${query.q} ${problems}`);
  }
  times.sort((a, b) => a - b);
  const [p50, p95] = [0.5, 0.95].map((share) => times[Math.ceil(SAMPLES * share) - 1]);
  report(name, `${p50.toFixed(0)} / ${p95.toFixed(0)} ms`);
  if (p95 > LIMIT_MS) process.exitCode = 1;
}
await product.stop();
process.exit();
