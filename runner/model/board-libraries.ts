import type { Tuple } from './tuple.ts';

/** Where Debian keeps a board's libraries. Paths count from the root of its packages. */
export interface BoardLibraryLayout {
  /** The C library's name, for messages. */
  name: string;
  packages: string[];
  /** The name of the folder in which `setup` keeps just these parts of the packages. */
  key: string;
  headers: string;
  libc: string;
  /** This has a folder for each version of GCC, in which libgcc lies under `multilib`. */
  gcc: string;
  multilib: string;
}

export function boardLibraryLayoutOf({ gnuTriple, board }: Tuple): BoardLibraryLayout {
  const multilib = board?.multilib ?? '';
  const [name, libcPackage, top] =
    gnuTriple === 'avr'
      ? ['avr-libc', 'avr-libc', 'usr/lib/avr']
      : ['picolibc', `picolibc-${gnuTriple}`, `usr/lib/picolibc/${gnuTriple}`];
  return {
    name,
    packages: [libcPackage, `gcc-${gnuTriple}`],
    key: `${gnuTriple}-${multilib.replaceAll('/', '-')}`,
    headers: `${top}/include`,
    libc: `${top}/lib/${multilib}`,
    gcc: `usr/lib/gcc/${gnuTriple}`,
    multilib,
  };
}
