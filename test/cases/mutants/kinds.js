// The ways to put a fault into a run. A mutant's `args` or `edit` hold the fault, and
// `source` names its file in this folder.
import path from 'node:path';

const here = (file) => path.join(import.meta.dirname, file);

/** A faulty routine, which takes the place of the runtime's or libgcc's. */
export function routine(name, tuple, caughtBy) {
  const source = `${name}.c`;
  return { name, source, args: [`--sources=${here(source)}`], tuple, opt: 0, caughtBy };
}

/** A faulty routine that the linker puts in front of `symbol`. */
export function wrapper(name, symbol, tuple, caughtBy) {
  const mutant = routine(name, tuple, caughtBy);
  return { ...mutant, args: [...mutant.args, `--ldflags=-Wl,--wrap=${symbol}`] };
}

/** A compiler flag that breaks a psABI, IEEE 754 or the language. */
export const flag = (name, tuple, caughtBy, opt = 0) => ({
  name,
  args: [`--cflags=${name}`],
  tuple,
  opt,
  caughtBy,
});

/** One of the faults in faulty_emulator.c. */
export function emulator(fault, tuple, caughtBy) {
  const mutant = wrapper('faulty_emulator', '__kit_linux_call', tuple, caughtBy);
  return {
    ...mutant,
    name: `an emulator that ${fault}`,
    args: [...mutant.args, `--cflags=-DFAULT=${fault}`],
  };
}

/** The tuple whose compiler runs the sed script `edit` on its LLVM IR. */
export const editingTuple = (edit) => ({
  extends: 'x64',
  compile: ['sh', here('faulty_compiler.sh'), edit, '{include}', '{input}', '{output}'],
});

/** A bug in a compiler's code generator, made by an edit to clang's. */
export const compiler = (bug, edit, caughtBy) => ({
  name: `a compiler that ${bug}`,
  edit,
  args: [],
  tuple: 'x64-edited',
  opt: 0,
  caughtBy,
});
