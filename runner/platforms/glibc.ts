// glibc, as Debian's cross packages, `setup --user` or a sysroot lay it out.
import path from 'node:path';
import { isFile, isFolder } from '../host/files/files.ts';
import { userLibraryRootOf } from '../host/user-packages.ts';
import { hasMusl, hostedSysrootOf } from '../model/tuple.ts';
import type { CLibrary, FindLibrary } from './platform.ts';
import { signatureOfFile, signatureOfTuple } from './traced/guests.ts';

export const glibc: CLibrary = {
  // The last two differ for a clang that comes with a sysroot, as conda-forge's does.
  searchFlags(tuple) {
    const userRoot = userLibraryRootOf(tuple);
    const inUserFolder = userRoot ? [[`--gcc-toolchain=${path.dirname(userRoot)}`]] : [];
    return tuple.own?.sysroot ? [[]] : [...inUserFolder, [], ['--sysroot=/']];
  },

  // If the host keeps its own library in `/usr/lib` or `/usr/lib64`, clang finds that one for every
  // target, so its processor is checked.
  async isInstalled(tuple, find) {
    const [startFile, wanted] = [await find('crt1.o'), signatureOfTuple(tuple)];
    if (startFile === undefined) return false;
    if (wanted !== undefined && signatureOfFile(startFile) !== wanted) return false;
    return (await find('libc.a')) !== undefined;
  },

  async locate(tuple, find) {
    const sysroot = hostedSysrootOf(tuple);
    const [libc, libgcc = ''] = await Promise.all([
      hasMusl(tuple) ? find('libc.so') : findSharedLibc(find),
      find('libgcc.a'),
    ]);
    const root = /^(.*?)(?:\/usr)?\/lib\d*\/(?:[^/]+\/)?[^/]+$/.exec(libc ?? '')?.[1];
    const gccPrefix = /^(.*)\/lib\w*\/gcc(?:-cross)?\//.exec(libgcc)?.[1];
    return {
      libraryRoot: sysroot ?? (root || undefined),
      libc,
      gccPrefix,
      showsHost: !sysroot && root === `${gccPrefix}/${tuple.gnuTriple}`,
      selfTest: libc === undefined ? undefined : { program: libc, prints: 'GNU C Library' },
    };
  },

  likelyRoot: (tuple) =>
    hostedSysrootOf(tuple) ??
    (process.env['QEMU_LD_PREFIX'] || userLibraryRootOf(tuple)) ??
    [`/usr/${tuple.gnuTriple}`].find((root) => isFolder(`${root}/lib`)),
};

/** A host with no development files still has a `libc.so.6`, which the compiler would name first. */
async function findSharedLibc(find: FindLibrary): Promise<string | undefined> {
  const startFile = await find('crt1.o');
  const beside = startFile && path.join(path.dirname(startFile), 'libc.so.6');
  return beside && isFile(beside) ? beside : find('libc.so.6');
}
