import test from 'ava';
import { cmakeLists } from '../helpers/build-systems.js';
import { portProject } from './helpers.js';

test('armel has no floating-point unit, and a build is not told of one', async (t) => {
  const p = portProject(t, {
    'a.c': 'int main(void) { __asm__(".fpu vfp\\nvadd.f32 s0, s0, s0"); }',
    'CMakeLists.txt': cmakeLists(`add_executable(a a.c)
add_test(adds a)
file(READ /proc/cpuinfo cpuinfo)
if(cpuinfo MATCHES "vfp|neon")
  add_test(told true)
endif()`),
  });
  const { results } = await p.test(['--cmake=.', '--tuple=arm,armel']);
  t.deepEqual(results.map((one) => `${one.tuple} ${one.case} ${one.status}`).toSorted(), [
    'arm adds pass',
    'arm told pass',
    'armel adds crash',
  ]);
});
