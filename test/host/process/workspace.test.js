import test from 'ava';
import { Workspace } from '../../../runner/host/process/workspace.ts';

test('a child that starts after the workspace has closed is cancelled', async (t) => {
  const workspace = new Workspace();
  await workspace.close();
  t.deepEqual((await workspace.run(['/bin/sleep', '600'])).ending, { kind: 'cancelled' });
});
