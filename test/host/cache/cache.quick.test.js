import test from 'ava';
import fc from 'fast-check';
import { readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { entriesFolder } from '../../../runner/host/cache/cache-folder.ts';
import { listEntries, totalSize } from '../../../runner/host/cache/cache-size.ts';
import { Cache } from '../../../runner/host/cache/cache.ts';
import { sha256 } from '../../../runner/host/cache/digest.ts';
import { SEEDED } from '../../helpers/cases.js';
import { project } from '../../helpers/project.js';

const open = (t, folder, limit = 2 ** 30) => new Cache(folder, limit, (message) => t.fail(message));

test('an entry that is cut, altered or under another key is a miss', (t) => {
  const { root } = project(t);
  const cache = open(t, root);
  cache.put('key', { note: 'é\n' }, Buffer.from('one\ntwo'));
  t.like(cache.get('key'), { facts: { note: 'é\n' }, bytes: Buffer.from('one\ntwo') });
  const file = `${entriesFolder(root)}/key`;
  const whole = readFileSync(file);
  writeFileSync(`${entriesFolder(root)}/other`, whole);
  t.is(cache.get('other'), undefined);
  fc.assert(
    fc.property(fc.nat(whole.length - 1), fc.integer({ min: 0, max: 255 }), (at, flip) => {
      writeFileSync(file, flip === 0 ? whole.subarray(0, at) : whole.with(at, whole[at] ^ flip));
      t.is(cache.get('key'), undefined);
    }),
    SEEDED,
  );
});

test('the cache stays within its size, and keeps what was used last', (t) => {
  const { root } = project(t);
  const cache = open(t, root, 100_000);
  for (let index = 0; index < 50; index++) {
    cache.put(sha256(`key${index}`), null, Buffer.alloc(10_000));
    utimesSync(`${entriesFolder(root)}/${sha256(`key${index}`)}`, index, index);
    t.truthy(cache.get(sha256('key0')));
  }
  cache.flush();
  t.true(totalSize(listEntries(root)) <= 100_000);
  t.deepEqual(
    ['key1', 'key49'].map((key) => cache.has(sha256(key))),
    [false, true],
  );
});

test('a run that is too large for the cache still finds most of its entries', (t) => {
  const { root } = project(t);
  const keys = Array.from({ length: 110 }, (_, index) => sha256(`key${index}`));
  const warnings = [];
  const hitsOfRun = () => {
    for (const { file, usedAt } of listEntries(root))
      utimesSync(file, usedAt / 1000 - 60, usedAt / 1000 - 60);
    const cache = new Cache(root, 1_000_000, (message) => warnings.push(message));
    for (const key of keys) cache.has(key);
    const hits = keys.filter((key) => cache.get(key) ?? cache.put(key, null, Buffer.alloc(10_000)));
    cache.flush();
    t.true(totalSize(listEntries(root)) <= 1_000_000);
    return hits.length;
  };
  t.is(hitsOfRun(), 0);
  t.true(hitsOfRun() >= 70);
  t.true(hitsOfRun() >= 70);
  t.regex(warnings.at(-1), /Raise --cache-size/);
});

test("a probe's answer is remembered until a watched file changes", async (t) => {
  const { root, write, path } = project(t, { tool: 'one' });
  let asked = 0;
  const ask = () =>
    open(t, root).remember(['q'], async () => ({
      value: ++asked,
      watched: [path('tool'), path('new')],
    }));
  t.deepEqual([await ask(), await ask()], [1, 1]);
  write('tool', 'other');
  t.is(await ask(), 2);
  write('new', '');
  t.is(await ask(), 3);
});
