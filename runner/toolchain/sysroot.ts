import { realpathSync } from 'node:fs';
import path from 'node:path';
import { isFile, realFileOf } from '../host/files/files.ts';
import { isInside } from '../host/files/paths.ts';
import { hostedSysrootOf } from '../model/tuple.ts';
import { aimingFlags } from './libraries.ts';
import type { ToolRunner } from './tool-runner.ts';
import type { Toolchain } from './toolchain.ts';

const LIBC_FILES = ['crt1.o', 'libc.a', 'libc.so'];

/**
 * Gives a reason to pass a toolchain over if its tuple has a sysroot, and its compiler would take a
 * C library from elsewhere. A cross GCC and an older clang prefer the system's to the sysroot's.
 */
export async function whyLibcIsForeign(
  toolRunner: ToolRunner,
  { tuple, mode, compiler, libraryFlags }: Toolchain,
): Promise<string | undefined> {
  const sysroot = hostedSysrootOf(tuple);
  const { compile, link } = tuple.own ?? {};
  const isLeftToOwnCommands = compile && link?.hosted;
  if (sysroot === undefined || mode !== 'hosted' || !compiler || isLeftToOwnCommands)
    return undefined;
  const command = [
    compiler.path,
    ...aimingFlags({ tuple, mode, compiler, libraryFlags }),
    ...tuple.flags,
  ];
  const answers = await Promise.all(
    LIBC_FILES.map((name) => toolRunner.run([...command, `-print-file-name=${name}`])),
  );
  const stranger = answers
    .map(({ stdout }) => stdout.text().trim())
    .find((file) => path.isAbsolute(file) && isFile(file) && !belongsTo(sysroot, file));
  return (
    stranger &&
    `it takes the C library from ${path.dirname(realFileOf(stranger))}, outside the sysroot`
  );
}

/** A sysroot may be reached through a link, or be made of links. */
function belongsTo(sysroot: string, file: string): boolean {
  const real = realFileOf(file);
  return (
    isInside(sysroot, path.resolve(file)) ||
    isInside(realpathSync(sysroot), real) ||
    ['lib', 'usr/lib'].some(
      (lib) => realFileOf(`${sysroot}/${lib}/${path.basename(file)}`) === real,
    )
  );
}
