// Lists the headers and names that glibc has and musl lacks, so that a hint can say why a build failed.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { archiveSymbols } from '../../binary/archive.ts';
import { isFile, readBytes, readText } from '../../host/files/files.ts';
import { scanC } from '../../model/text/c-text.ts';
import { multiarchOf, type Tuple } from '../../model/tuple.ts';
import { entriesBelow } from '../install/relocate.ts';

/** The package with glibc's headers. */
export const GLIBC_HEADERS = 'libc6-dev';

/** Matches what a header declares. A plain lower-case word may be a mere member, and is left out. */
const DECLARED = /\b[a-z]\w*(?= ?\()|(?<=\bstruct )\w+|\b\w*[A-Z_]\w*/g;

const listIn = (folder: string): string => `${folder}/glibc-only.txt`;

function namesBelow(root: string, tuple: Tuple, pattern: RegExp): Set<string> {
  const include = `${root}/usr/include`;
  const headers = entriesBelow(include).filter(
    ({ file, isLink }) => !isLink && file.endsWith('.h'),
  );
  const names = new Set<string>();
  for (const { file } of headers) {
    const header = path.relative(include, file).replace(`${multiarchOf(tuple)}/`, '');
    names.add(header);
    // The kernel's headers have many common words, which would hide glibc's.
    if (/^(?:linux|asm[^/]*|drm|rdma|sound|video|xen|[^/]+-linux-[^/]+)\//.test(header)) continue;
    for (const [name] of scanC(readText(file)).code.matchAll(pattern)) names.add(name);
  }
  return names;
}

export function writeGlibcOnlyNames(
  folder: string,
  roots: { glibc: string; musl: string },
  tuple: Tuple,
): void {
  const inMusl = namesBelow(roots.musl, tuple, /\w+/g);
  // musl declares a few functions, such as getcontext, that it does not have.
  const symbolsIn = (folder: string): string[] => archiveSymbols(readBytes(`${folder}/libc.a`));
  const muslSymbols = new Set(symbolsIn(`${roots.musl}/usr/lib`));
  for (const name of symbolsIn(`${roots.glibc}/usr/lib/${multiarchOf(tuple)}`))
    if (!muslSymbols.has(name)) inMusl.delete(name);
  const names = [...namesBelow(roots.glibc, tuple, DECLARED)].filter((name) => !inMusl.has(name));
  writeFileSync(listIn(folder), names.toSorted().join('\n'));
}

/** Gives the first of `names` that only glibc has, if the tuple has the musl that `setup` fetches. */
export function firstOnlyInGlibc(
  { muslFormOf, packages }: Tuple,
  names: string[],
): string | undefined {
  if (!muslFormOf || !packages || !isFile(listIn(packages.folder))) return undefined;
  const onlyInGlibc = new Set(readText(listIn(packages.folder)).split('\n'));
  return names.find((name) => onlyInGlibc.has(name));
}
