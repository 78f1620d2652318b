import test from 'ava';
import { isProblem } from '../../runner/model/result.ts';
import { declareMutantTests } from '../cases/mutants/declare-tests.js';
import { flag } from '../cases/mutants/kinds.js';
import { MUSL, portProject, PORTS, verdictOf } from './helpers.js';

async function passesIn(t, ...args) {
  const { results, exitCode } = await portProject(t).test(['--bundled', '-q', ...args]);
  const faults = results
    .filter(({ status, diagnostics }) => isProblem(status) || (status === 'pass' && diagnostics))
    .map((one) => `${one.case} ${one.tuple}: ${verdictOf(one)} ${one.diagnostics ?? ''}`);
  t.deepEqual(faults, []);
  t.is(exitCode, 0);
  return (tuple) => results.filter((one) => one.tuple === tuple && one.status === 'pass').length;
}

// The ISO C cases have little in them that a port could get wrong.
test.serial('the suite passes, with no warning, on the ports', async (t) => {
  const passes = await passesIn(t, '--tuple=ports', '--filter=^cases/(?!iso/|language/)');
  for (const tuple of PORTS) t.true(passes(tuple) >= 230, `${passes(tuple)} on ${tuple}`);
});

test.serial('the cases that a C library or its ABI can affect pass with musl', async (t) => {
  const passes = await passesIn(t, '--tuple=musl', '--filter=hosted/|libc|long_double|scalar_');
  for (const tuple of MUSL) t.true(passes(tuple) >= 12, `${passes(tuple)} on ${tuple}`);
});

test.serial('backtraces are exact on the ports when optimized too', async (t) => {
  const passes = await passesIn(t, '--tuple=ports', '--opt=2', '--tag=backtrace');
  for (const tuple of PORTS) t.true(passes(tuple) >= 16, `${passes(tuple)} on ${tuple}`);
});

declareMutantTests([
  flag('-mabi=apcs-gnu', 'armel', {
    'abi/psabi_stack_alignment': 1,
    'abi/psabi_variadic_call': 2,
    'abi/psabi_mixed_arguments': 3,
    'abi/psabi_register_pairs': 3,
    'abi/psabi_variadic_structs': 3,
    'abi/psabi_float_arguments': 7,
    'abi/psabi_long_double': 8,
    'layout/scalar_alignment': 3,
  }),
  flag('-msoft-float', 'ppc', {
    'abi/psabi_double_arguments': 1,
    'abi/psabi_variadic_call': 1,
    'abi/psabi_float_arguments': 2,
    'abi/psabi_last_float_register': 3,
    'abi/psabi_mixed_arguments': 6,
    'abi/psabi_long_double': 9,
  }),
  flag('-msvr4-struct-return', 'ppc', { 'abi/psabi_struct_results': 2 }),
  flag('-mlong-double-64', 'ppc', { 'layout/long_double_format': 1, 'layout/scalar_alignment': 5 }),
  flag('-msoft-float', 'sparc64', {
    'abi/psabi_float_struct_results': 2,
    'abi/psabi_float_structs': 2,
    'abi/psabi_complex_arguments': 3,
    'abi/psabi_empty_structs': 4,
    'abi/psabi_mixed_arguments': 4,
    'abi/psabi_last_float_register': 5,
    'abi/psabi_long_double': 7,
  }),
  flag('-funsigned-char', 'sparc64', { 'layout/char_signedness': 1 }),
]);
