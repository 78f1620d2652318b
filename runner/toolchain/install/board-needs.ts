import { boardLibraryLayoutOf } from '../../model/board-libraries.ts';
import { systemQemuPackagesOf, type Tuple } from '../../model/tuple.ts';
import { findExecutor, platformOf } from '../../platforms/choose.ts';
import type { MissingPackage } from './needs.ts';

/** Lists what a board lacks besides LLVM: its qemu-system, and its C library with libgcc. */
export async function missingForBoard(tuple: Tuple): Promise<MissingPackage[]> {
  if (!tuple.board) return [];
  const missing: MissingPackage[] = [];
  const choices = systemQemuPackagesOf(tuple);
  if (choices.length > 0 && !findExecutor(tuple))
    missing.push({ what: tuple.emulator[0] ?? '', serves: 'freestanding', choices });
  const isInstalled = await platformOf(tuple).libc.isInstalled(tuple, () =>
    Promise.resolve(undefined),
  );
  if (!isInstalled && !tuple.own?.sysroot) {
    const boardLibraries = boardLibraryLayoutOf(tuple);
    const what = `${boardLibraries.name} and libgcc for ${boardLibraries.multilib}`;
    missing.push({ what, serves: 'freestanding', choices: [], boardLibraries });
  }
  return missing;
}
