// glibc's libm for 32-bit POWER uses newer forms of `mffs`, which older processors take for the plain
// one. qemu 7.2 refuses them, so that even `sin` would crash. Programs get a copy with the plain one.
import { symlinkSync, writeFileSync } from 'node:fs';
import { archiveMembers } from '../../binary/archive.ts';
import { contentOf, readHeader, readSections } from '../../binary/elf.ts';
import { digestOf, stampOf } from '../../host/cache/digest.ts';
import { isFile, readBytes } from '../../host/files/files.ts';
import { unlessThrown } from '../../model/errors.ts';
import type { Tuple } from '../../model/tuple.ts';
import { keptFolder } from './kept-folder.ts';

export const [SHARED_LIBM, STATIC_LIBM] = ['libm.so.6', 'libm.a'];

const [MFFS, MFFS_MASK, TARGET_REGISTER] = [0xfc00048e, 0xfc0007ff, 0x03e00000];

function makeMffsPlain(elf: Uint8Array): void {
  const header = readHeader(elf);
  for (const section of readSections(elf, header).filter(({ isExecutable }) => isExecutable)) {
    const { buffer, byteOffset, length } = contentOf(elf, header, section);
    const code = Buffer.from(buffer, byteOffset, length);
    for (let at = 0; at + 4 <= length; at += 4) {
      const word = code.readUInt32BE(at);
      if ((word & MFFS_MASK) >>> 0 === MFFS) code.writeInt32BE(MFFS | (word & TARGET_REGISTER), at);
    }
  }
}

export const needsMendedLibm = ({ arch }: Tuple): boolean => arch === 'powerpc';

/** Gives the folder with the copies, if `originals` has both forms of libm. */
export function mendedLibmOf(originals: string): string | undefined {
  const [shared, archive] = [`${originals}/${SHARED_LIBM}`, `${originals}/${STATIC_LIBM}`];
  if (!isFile(shared) || !isFile(archive)) return undefined;
  return keptFolder(digestOf([shared, archive].map(stampOf)), (folder) => {
    const [sharedBytes, archiveBytes] = [readBytes(shared), readBytes(archive)];
    // The first members of an archive are its index and its list of names.
    const objects = archiveMembers(archiveBytes).filter((one) =>
      unlessThrown(() => readHeader(one)),
    );
    for (const elf of [sharedBytes, ...objects]) makeMffsPlain(elf);
    writeFileSync(`${folder}/${SHARED_LIBM}`, sharedBytes);
    writeFileSync(`${folder}/${STATIC_LIBM}`, archiveBytes);
    symlinkSync(SHARED_LIBM, `${folder}/libm.so`);
  });
}
