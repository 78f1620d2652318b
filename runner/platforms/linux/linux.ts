import path from 'node:path';
import { packagedQemuOf, type Tuple } from '../../model/tuple.ts';
import { glibc } from '../glibc.ts';
import type { Platform, ProgramNeeds } from '../platform.ts';
import { shrinkHostCores } from './cores.ts';
import { runUnderGdb } from './gdb/debugger.ts';
import { hostLibrariesFor } from './host-libraries.ts';
import { libraryPrefixFor, prefixHiding } from './library-prefix.ts';
import { mendedLibmOf, needsMendedLibm, STATIC_LIBM } from './mended-libm.ts';
import { qemuUser } from './qemu-user.ts';
import { readDeadProcess } from './stacks/dead-process.ts';

/** Runs Linux programs under qemu-user. */
export const linuxPlatform: Platform = {
  libc: glibc,
  async mendLibraries(tuple, find) {
    const libm = needsMendedLibm(tuple) ? await find(STATIC_LIBM) : undefined;
    return libm && mendedLibmOf(path.dirname(libm));
  },
  takesCpu: () => true,
  executorFor(tuple, [qemu = '', ...options], needs) {
    shrinkHostCores();
    const prefix = prefixFor(tuple, needs);
    const hasShadow = needs.sanitizers?.includes('address') && packagedQemuOf(tuple);
    const command = [
      qemu,
      ...(prefix ? ['-L', prefix] : []),
      ...options,
      ...((hasShadow && tuple.addressSanitizer?.qemuOptions) || []),
    ];
    return {
      ...qemuUser(command, tuple),
      libraryRoot: needs.isStatic ? prefix : needs.libraryRoot,
    };
  },
  readThreads: readDeadProcess,
  debug: runUnderGdb,
};

/** The folder in which qemu looks first for each file that the program opens. */
function prefixFor(tuple: Tuple, { libraryRoot, isStatic }: ProgramNeeds): string | undefined {
  if (libraryRoot === undefined) return undefined;
  if (!isStatic) return libraryPrefixFor(tuple, path.resolve(libraryRoot));
  // A static glibc has a loader too, for `dlopen`.
  const libraries = hostLibrariesFor(tuple);
  return libraries.length > 0 ? libraryPrefixFor(tuple, prefixHiding(libraries)) : undefined;
}
