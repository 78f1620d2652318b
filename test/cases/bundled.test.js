// The cost of this file must not grow with the suite. bundled.slow.test.js runs every case.
import test from 'ava';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { extensionsIn, objectionsTo } from '../helpers/iso-c.js';
import { project, repoRoot } from '../helpers/project.js';

const casesFolder = path.join(repoRoot, 'cases');
const AREAS = readdirSync(casesFolder).filter((area) => area !== 'support');
/** These many cases run on boards alone. Most are in the area `interrupts`. */
const FOR_BOARDS = 8;
const ON_LINUX = AREAS.filter((area) => area !== 'interrupts');
const filesOf = (area) =>
  readdirSync(path.join(casesFolder, area)).map((file) => path.join(casesFolder, area, file));

test.serial(
  'each tuple runs most cases, the docs count them, and one of each area passes',
  async (t) => {
    const p = project(t);
    const listed = JSON.parse(
      (await p.kit(['list', '--bundled', '--tuple', 'all', '--json'])).stdout,
    );
    const tuples = new Set(listed.map((one) => one.tuple));
    t.is(tuples.size, 14);
    const runningOn = (tuple) => listed.filter((one) => one.tuple === tuple && !one.skip);
    for (const tuple of tuples) {
      t.true(
        runningOn(tuple).length >= Math.max(300, 0.9 * (listed.length / 14 - FOR_BOARDS)),
        tuple,
      );
    }

    const everyId = listed.filter((one) => one.tuple === 'x64').map((one) => one.case);
    const manual = readFileSync(`${repoRoot}/docs/suite.md`, 'utf8');
    for (const area of AREAS) {
      const count = everyId.filter((id) => id.startsWith(`cases/${area}/`)).length;
      t.regex(manual, new RegExp(`\\| \`${area}\` +\\| +${count} \\|`));
    }
    t.true(manual.includes(` ${everyId.length} cases`));
    t.true(readFileSync(`${repoRoot}/README.md`, 'utf8').includes(` ${everyId.length} bundled`));

    const ids = runningOn('rv64').map((one) => one.case);
    const sample = ON_LINUX.map((area) => ids.find((id) => id.startsWith(`cases/${area}/`)));
    const filter = `^(${sample.join('|')})$`;
    const { results, all } = await p.test(['--bundled', '--tuple', 'rv64', '--filter', filter]);
    t.deepEqual(
      results.map(({ status }) => status),
      ON_LINUX.map(() => 'pass'),
      all,
    );
  },
);

test.serial('the ISO C cases use no extension, and only freestanding headers', async (t) => {
  const p = project(t, { 'extended.c': 'int a[0] __attribute__((unused));' });
  t.deepEqual(await extensionsIn(p, [p.path('extended.c')]), ['__attribute__']);
  t.regex(await objectionsTo([p.path('extended.c')]), /zero size arrays are an extension/);

  const files = ['iso', 'language'].flatMap(filesOf);
  t.deepEqual(await extensionsIn(p, files), []);
  t.is(await objectionsTo(files), '');
});
