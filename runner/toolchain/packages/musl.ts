// Debian keeps musl in folders of its own, beside glibc. This lays it out as a system's only C
// library, which is where compilers look for it.
import { renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { isFile, namesIn } from '../../host/files/files.ts';
import { UserError } from '../../model/errors.ts';
import { multiarchOf, type Tuple } from '../../model/tuple.ts';
import { mergeFolder } from '../install/unpack.ts';

/** These are fetched without what they depend on, which is glibc and GCC itself. */
export const muslPackagesWith = (gccMajor: string): string[] => [
  'musl',
  'musl-dev',
  'linux-libc-dev',
  `libgcc-${gccMajor}-dev`,
];

/** The rest of GCC's libraries, such as the sanitizers', need glibc. */
const USABLE_FROM_GCC = /^(?:crt\w+\.o|libgcc(?:_eh)?\.a)$/;

export function arrangeMusl(root: string, tuple: Tuple, gccMajor: string): void {
  const [lib, include] = [`${root}/usr/lib`, `${root}/usr/include`];
  const ownFolder = namesIn(lib).find((name) => name.includes('-linux-musl'));
  const loader = namesIn(lib).find((name) => name.startsWith('ld-musl-'));
  if (!ownFolder || !loader || !isFile(`${lib}/${ownFolder}/libc.a`))
    throw new UserError(
      'the packages of musl are not laid out as kit-rt expects. Choose another release with --packages-release.',
    );
  mergeFolder(`${lib}/${ownFolder}`, lib);
  mergeFolder(`${include}/${ownFolder}`, include);
  symlinkSync(`${multiarchOf(tuple)}/asm`, `${include}/asm`);
  rmSync(`${lib}/${loader}`);
  symlinkSync('libc.so', `${lib}/${loader}`);

  const gcc = `${lib}/gcc/${tuple.gnuTriple}/${gccMajor}`;
  for (const name of namesIn(gcc).filter((one) => USABLE_FROM_GCC.test(one)))
    renameSync(`${gcc}/${name}`, `${lib}/${name}`);
  for (const unused of ['usr/lib/gcc', 'usr/bin'])
    rmSync(`${root}/${unused}`, { recursive: true, force: true });

  // With no real folder to search, the loader cannot take a library of the host.
  const searchList = `${root}/etc/${loader.replace('.so.1', '.path')}`;
  rmSync(searchList, { force: true });
  writeFileSync(searchList, '/nonexistent\n');
  // Compilers ask for the shared libgcc in every dynamic link.
  writeFileSync(`${lib}/libgcc_s.so`, 'GROUP(-lgcc_eh -lgcc)\n');
  // CMake tries the C++ compiler even in most projects that have no C++. GCC asks for libubsan,
  // though the runtime has the handlers.
  for (const name of ['libstdc++.a', 'libubsan.a']) writeFileSync(`${lib}/${name}`, '!<arch>\n');
}
