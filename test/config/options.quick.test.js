import test from 'ava';
import { Command } from 'commander';
import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { withTestFlags } from '../../runner/cli/flags.ts';
import { checkOptions, checkPathOptions } from '../../runner/config/check-options.ts';
import { OPTION_KEYS, specOf } from '../../runner/config/options.ts';
import { REPEATED_KEYS, repeatedFlagsOf } from '../../runner/config/repeated.ts';
import { resolveSettings } from '../../runner/config/resolve.ts';
import { optionsAffecting } from '../../runner/config/settings.ts';
import { recordShard } from '../../runner/run/shard.ts';
import { placeRemover } from '../../runner/sources/places.ts';
import { generatedFiles } from '../../scripts/generate.js';
import { SEEDED } from '../helpers/cases.js';
import { project, repoRoot } from '../helpers/project.js';

test("the schema and the docs' table are those of the options", async (t) => {
  for (const [name, text] of Object.entries(await generatedFiles()))
    t.is(readFileSync(`${repoRoot}/${name}`, 'utf8'), text, 'run: npm run generate');
});

test('the API refuses a value of the wrong type for every option', (t) => {
  for (const key of OPTION_KEYS) {
    const message = new RegExp(`^options: "${key}`);
    for (const wrong of [null, [[null]], specOf(key).type === 'switch' ? 'false' : true])
      t.throws(() => checkOptions({ [key]: wrong }), { name: 'UserError', message }, key);
  }
  t.notThrows(() => checkOptions({ jobs: '2', retries: 1, opt: [0, 's'], define: { A: true } }));
});

test('the flags that a report stores give back the options', (t) => {
  const text = fc.string({ unit: 'grapheme' });
  const some = fc.array(text, { minLength: 1 });
  const valueFor = ({ type, negation }) =>
    ({ switch: negation ? fc.boolean() : fc.constant(true), list: some, words: some, pairs: some })[
      type
    ] ?? text;
  const options = Object.fromEntries(REPEATED_KEYS.map((key) => [key, valueFor(specOf(key))]));
  fc.assert(
    fc.property(fc.record(options, { requiredKeys: [] }), (given) => {
      const command = withTestFlags(new Command().exitOverride());
      command.parseOptions(repeatedFlagsOf(given));
      t.deepEqual(command.opts(), { ...given });
    }),
    SEEDED,
  );
});

/** A value that differs from the default. Any other option that affects results gets one by its type. */
const SAMPLES = {
  protocol: 'tap',
  sanitize: 'undefined',
  define: 'A=1',
  packages: 'zlib1g-dev',
  packagesRelease: 'trixie',
};
const sampleFor = (key) =>
  SAMPLES[key] ?? { switch: true, count: 2, amount: 2 }[specOf(key).type] ?? 'x';

const planOf = (cwd, options) => {
  const settings = resolveSettings({ cwd, shard: '1/2', ...options });
  return recordShard(settings, [], { parts: [], withoutPlaces: placeRemover(cwd, []) }).plan;
};

test('each option that affects results is in the digests that the table says', (t) => {
  const { root: cwd } = project(t);
  const all = (options) =>
    optionsAffecting(resolveSettings({ cwd, ...options }), 'build', 'run', 'strictness');
  const keys = OPTION_KEYS.filter((key) => !['tests', 'nothing'].includes(specOf(key).affects));
  t.true(keys.includes('cflags'));
  for (const key of keys) {
    const options = { [key]: sampleFor(key) };
    t.notDeepEqual(all(options), all({}), key);
    t.is(planOf(cwd, options) === planOf(cwd, {}), specOf(key).affects === 'strictness', key);
  }
});

test('shards in different checkouts, or with other limits, have the same digest', (t) => {
  const [one, other] = [project(t).root, project(t).root];
  const optionsIn = (root) => ({ peerCc: `${root}/bin/gcc`, args: [`${root}/input`] });
  t.is(planOf(one, optionsIn(one)), planOf(other, { ...optionsIn(other), timeout: 99, jobs: 1 }));
});

test('an API call needs an object of options, and a real signal', (t) => {
  t.throws(() => checkPathOptions(null), { name: 'UserError', message: /Give an object/ });
  t.throws(() => checkOptions({ signal: {} }), { name: 'UserError', message: /AbortSignal/ });
});
