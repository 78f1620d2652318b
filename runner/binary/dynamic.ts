import { Cursor } from './cursor.ts';
import { contentOf, readHeader, readSections } from './elf.ts';

const SHT_DYNAMIC = 6;
const [DT_NEEDED, DT_RPATH, DT_RUNPATH] = [1n, 15n, 29n];

/** The shared libraries that an ELF file names, and the folders in which it says to look for them. */
export function readLibraryNeeds(bytes: Uint8Array): { needed: string[]; runPath: string[] } {
  const header = readHeader(bytes);
  const sections = readSections(bytes, header);
  const table = sections.find(({ type }) => type === SHT_DYNAMIC);
  const [needed, runPath]: [string[], string[]] = [[], []];
  if (!table) return { needed, runPath };
  const names = contentOf(bytes, header, sections[table.link]);
  const textAt = (offset: bigint): string => new Cursor(names, header, Number(offset)).string();
  for (const cursor = new Cursor(contentOf(bytes, header, table), header); !cursor.isAtEnd;) {
    const [tag, value] = [cursor.word(), cursor.word()];
    if (tag === DT_NEEDED) needed.push(textAt(value));
    if (tag === DT_RPATH || tag === DT_RUNPATH) runPath.push(...textAt(value).split(':'));
  }
  return { needed, runPath };
}
