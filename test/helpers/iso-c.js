import { execa } from 'execa';
import path from 'node:path';
import { repoRoot } from './project.js';

const RUNTIME_HEADERS = path.join(repoRoot, 'toolchains/runtime/include');
const TRIPLES = { x64: 'x86_64-linux-gnu', x86: 'i686-linux-gnu' };

/** A tuple whose compiler announces no extension, and refuses what clang knows to be one. */
export const plainTuple = (base) => ({
  extends: base,
  compile: `clang-19 --target=${TRIPLES[base]} -std=c11 -pedantic-errors -fgnuc-version=0 -U__clang__ -U__SIZEOF_INT128__ -ffreestanding -nostdlibinc -fno-pic -I{include} {cflags} -c {input} -o {output}`,
  traits: ['!int128'],
});

/** The headers that every implementation has, hosted or not (C11 4). */
const HEADERS = 'float iso646 limits stdalign stdarg stdbool stddef stdint stdnoreturn'.split(' ');

/** The reserved names that C11 gives a meaning, and those of kit-rt's own headers. */
const STANDARD_NAME =
  /^(?:_(?:Alignas|Alignof|Bool|Generic|Noreturn|Static_assert)|__func__|__kit_\w+)$/;

/**
 * Gives the extensions that the files use, which `-pedantic-errors` lets pass if they are spelt
 * with a reserved name. The standard headers are empty here and nothing is predefined, so each
 * reserved name that is left after preprocessing comes from the files themselves. Any other header
 * is not found, which rejects the promise. `_Atomic`, `_Complex` and `_Thread_local` count as
 * extensions, since young compilers leave them out.
 */
export async function extensionsIn(kit, files) {
  for (const header of HEADERS) kit.write(`empty-headers/${header}.h`, '');
  const { stdout } = await execa('clang-19', [
    // Without the driver, one process reads all the files.
    ...'-cc1 -E -P -std=c11 -undef -nostdsysteminc -nobuiltininc -ffreestanding'.split(' '),
    `-I${kit.path('empty-headers')}`,
    `-I${RUNTIME_HEADERS}`,
    ...files,
  ]);
  const code = stdout.replaceAll(/"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g, '');
  const names = new Set(code.match(/\b_[_A-Z]\w*|#\s*pragma.*/g));
  return [...names].filter((name) => !STANDARD_NAME.test(name));
}

/** Gives what clang says against the files as strict C11, which is nothing if they conform. */
export async function objectionsTo(files) {
  const { stdout: resources } = await execa('clang-19', ['-print-resource-dir']);
  const flags =
    '-cc1 -fsyntax-only -std=c11 -Wno-parentheses -pedantic -ffreestanding -nostdsysteminc'.split(
      ' ',
    );
  const { stderr } = await execa(
    'clang-19',
    [...flags, '-isystem', `${resources}/include`, `-I${RUNTIME_HEADERS}`, ...files],
    { reject: false },
  );
  return stderr;
}
