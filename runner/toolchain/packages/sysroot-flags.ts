// Points a compiler at a sysroot of packages, and away from any cross libraries that it came with.
import { writeFileSync } from 'node:fs';
import { libraryFolderOf, multiarchOf, type Tuple, type TuplePackages } from '../../model/tuple.ts';
import type { Compiler } from '../toolchain.ts';

const specsIn = (folder: string): string => `${folder}/gcc.specs`;

/**
 * GCC searches the libraries that it came with beside the sysroot's, and no flag can take those folders
 * away. In a specs file, `%R` is the sysroot and `include%s` is the compiler's own headers.
 */
export function writeGccSpecs(folder: string, tuple: Tuple, gccMajor: string): void {
  const multiarch = multiarchOf(tuple);
  const after = (folders: string[]): string =>
    folders.map((one) => `-idirafter %R/usr/include${one}`).join(' ');
  const cpp = after([
    `/c++/${gccMajor}`,
    `/${multiarch}/c++/${gccMajor}`,
    `/c++/${gccMajor}/backward`,
  ]);
  const headers = `%{,c++|,c++-header:%{!nostdinc++:${cpp}}} -idirafter include%s ${after([`/${multiarch}`, ''])}`;
  const libraries = `-L%R/usr/lib/gcc/${tuple.gnuTriple}/${gccMajor} -L%R/usr/lib/${multiarch} -L%R/usr/lib -rpath-link=%R/usr/lib/${multiarch}`;
  writeFileSync(
    specsIn(folder),
    `*cpp:\n+ -nostdinc %{!nostdinc:${headers}}\n\n*link_libgcc:\n${libraries}\n\n`,
  );
}

export function packageSysrootFlags(
  { folder, root }: TuplePackages,
  tuple: Tuple,
  { family }: Compiler,
): string[] {
  const own =
    family === 'clang'
      ? ['--start-no-unused-arguments', `--gcc-toolchain=${root}/usr`, '--end-no-unused-arguments']
      : [
          `-specs=${specsIn(folder)}`,
          `-B${root}/${libraryFolderOf(tuple)}/`,
          ...(tuple.muslFormOf ? ['-mmusl'] : []),
        ];
  return [`--sysroot=${root}`, ...own];
}
