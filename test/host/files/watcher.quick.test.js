import test from 'ava';
import { linkSync, renameSync, rmSync, utimesSync } from 'node:fs';
import { FolderWatcher } from '../../../runner/host/files/watcher.ts';
import { project } from '../../helpers/project.js';

/** Each kind of save, as a change to `file` in a project. */
const SAVES = {
  'a write': (p, file) => p.write(file, '2'),
  'a write that keeps the size and the time': (p, file) => {
    p.write(file, '2');
    utimesSync(p.path(file), 2000, 1000);
  },
  'a rename over the file': (p, file) => {
    p.write('draft', '2');
    utimesSync(p.path('draft'), 2000, 1000);
    renameSync(p.path('draft'), p.path(file));
  },
  'a write through a hard link': (p, file) => {
    linkSync(p.path(file), p.path('elsewhere'));
    p.write('elsewhere', '2');
  },
  'a removal': (p, file) => rmSync(p.path(file)),
};

/** Makes a watcher of `file`. `isNoticed` says whether a change to that file ended the wait. */
function watcherOf(t, file) {
  const changes = [];
  const watcher = new FolderWatcher((changed) => {
    changes.push(changed);
    return changed === file;
  });
  t.teardown(() => watcher.watchOnly([]));
  async function isNoticed() {
    const patience = AbortSignal.timeout(20_000);
    await watcher.nextChange(patience);
    return !patience.aborted && changes.includes(file);
  }
  return { watcher, isNoticed };
}

for (const [kind, save] of Object.entries(SAVES)) {
  for (const folder of ['plain', 'back\\slash', 'linked']) {
    test(`${kind} is noticed in the folder ${folder}`, async (t) => {
      const p = project(t, { 'far/other': '' });
      p.link('linked', 'far');
      const file = `${folder}/a.h`;
      p.write(file, '1');
      utimesSync(p.path(file), 2000, 1000);
      const { watcher, isNoticed } = watcherOf(t, p.path(file));
      await watcher.watchOnly([p.path(folder), p.path('missing')]);
      save(p, file);
      t.true(await isNoticed());
    });
  }
}

test('a folder that is put in the place of a watched one gets its own watch', async (t) => {
  const p = project(t, { 'include/other.h': '' });
  const { watcher, isNoticed } = watcherOf(t, p.path('include/a.h'));
  await watcher.watchOnly([p.path('include')]);
  renameSync(p.path('include'), p.path('old'));
  p.write('include/other.h', '');
  await watcher.watchOnly([p.path('include')]);
  p.write('include/a.h', '');
  t.true(await isNoticed());
});
