import test from 'ava';
import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Workspace } from '../../runner/host/process/workspace.ts';
import { SpareCores } from '../../runner/sources/tree/turns/spare-cores.ts';
import { until } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

function opened(t) {
  const workspace = new Workspace();
  t.teardown(() => workspace.close());
  return workspace;
}

/** Waits until so many files are in the folder, and sees that no more come. */
async function settlesAt(t, folder, count) {
  await until(() => readdirSync(folder).length >= count, `${count} commands`);
  await sleep(500);
  t.is(readdirSync(folder).length, count);
}

const holdUntil = (p, name, end) =>
  `: > ${p.tmp}/${name}; until [ -e ${p.path(end)} ]; do sleep 0.05; done; rm ${p.tmp}/${name}`;

test('two builds keep to the cores, and one takes over those that the other leaves', async (t) => {
  const [workspace, p] = [opened(t), project(t)];
  let working = 2;
  const spare = new SpareCores(() => 3 - working);
  const [first, second] = ['a', 'b'].map((name, rank) => {
    const edges = [1, 2, 3, 4].map((at) => `build ${name}${at}: hold\n`);
    p.write(
      `${name}/build.ninja`,
      `rule hold\n  command = ${holdUntil(p, '$out', `end-${name}`)}\n${edges.join('')}`,
    );
    const traced = { traceLog: workspace.newPath(), logsUses: true, ...spare.optionsFor(rank) };
    return workspace.run(['ninja', '-j4'], { cwd: p.path(name), ...traced });
  });
  await settlesAt(t, p.tmp, 3);
  p.write('end-a', '');
  t.like(await first, { ending: { code: 0 } });
  await settlesAt(t, p.tmp, 2);
  working--;
  spare.lend();
  await settlesAt(t, p.tmp, 3);
  p.write('end-b', '');
  t.like(await second, { ending: { code: 0 } });
});

test('queued commands keep to their cores and their order, and their clocks wait too', async (t) => {
  const [workspace, p] = [opened(t), project(t)];
  const queued = (script, more) =>
    workspace.launch(['sh', '-c', script], { sharedCores: 2, ...more });
  const holders = ['a', 'b', 'c'].map((name) => queued(holdUntil(p, name, 'end')));
  const [cancelled, brief] = [queued(`: > ${p.tmp}/never`), queued('exit 3', { timeoutMs: 5000 })];
  await settlesAt(t, p.tmp, 2);
  t.deepEqual(readdirSync(p.tmp), ['a', 'b']);
  cancelled.cancel();
  t.like(await cancelled.finished, { ending: { kind: 'cancelled' } });
  await sleep(5000);
  p.write('end', '');
  t.like(await brief.finished, { ending: { code: 3 } });
  await Promise.all(holders.map(({ finished }) => finished));
  t.deepEqual(readdirSync(p.tmp), []);
});
