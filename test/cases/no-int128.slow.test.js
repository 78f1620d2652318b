import test from 'ava';
import { project } from '../helpers/project.js';

test('on a 64-bit tuple with no __int128, no wide integer case is undefined', async (t) => {
  const narrow = { extends: 'x64', flags: '-U__SIZEOF_INT128__', traits: ['!int128'] };
  const p = project(t, { 'kit-rt.json': JSON.stringify({ toolchains: { narrow } }) });
  const args = '--bundled --tag integer --tuple narrow --sanitize undefined --cflags=-Werror';
  const { results, exitCode, all } = await p.test(args.split(' '));
  t.is(exitCode, 0, all);
  const statusOf = (name) => results.find((one) => one.case === `cases/integer/${name}`).status;
  t.deepEqual(['carry_wide', 'multiply_wide', 'shift_wide'].map(statusOf), [
    'pass',
    'pass',
    'pass',
  ]);
});
