// On RISC-V, GCC's shared table of exceptions can point into an inline function. If a linker drops that
// copy of the function for another, lld refuses the program, as it does any that uses GoogleTest.
// So the functions of such an object are marked to be kept. They are weak, so the first copy still wins.
import { writeFileSync } from 'node:fs';
import { archiveMembers } from '../../binary/archive.ts';
import { Cursor, FormatError } from '../../binary/cursor.ts';
import { contentOf, readHeader, readSections } from '../../binary/elf.ts';
import { readBytes } from '../../host/files/files.ts';
import { unlessThrown } from '../../model/errors.ts';

const SHT_GROUP = 17;
/** A group starts with a word of flags, whose only one lets a linker drop it. */
const FLAGS_BYTES = 4;

/** Changes the object in place, and says whether it did. */
function keepFunctionsOf(object: Uint8Array): boolean {
  const header = readHeader(object);
  const sections = readSections(object, header);
  const names = contentOf(object, header, sections[header.sectionNames]);
  const hasSharedTable = sections.some(
    ({ nameOffset }) => new Cursor(names, header, nameOffset).string() === '.gcc_except_table',
  );
  if (!hasSharedTable) return false;
  for (const section of sections.filter(({ type }) => type === SHT_GROUP)) {
    const group = contentOf(object, header, section);
    for (const members = new Cursor(group, header, FLAGS_BYTES); !members.isAtEnd;)
      if (sections[members.u32()]?.isExecutable) group.fill(0, 0, FLAGS_BYTES);
  }
  return true;
}

/** A file that is no archive, and a member that is no object, stay as they are. */
export function keepInlineFunctions(archive: string): void {
  const bytes = readBytes(archive);
  const members = unlessThrown(() => archiveMembers(bytes), FormatError) ?? [];
  const changed = members.filter((one) => unlessThrown(() => keepFunctionsOf(one), FormatError));
  if (changed.length > 0) writeFileSync(archive, bytes);
}
