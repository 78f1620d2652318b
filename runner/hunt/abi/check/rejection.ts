// Tells a compiler that refuses some code from one that is in trouble. Both may exit with 1.
import { UserError } from '../../../model/errors.ts';
import type { BuildFailure } from '../../../model/outcome.ts';

const NO_ROOM = /^.*(?:No space left on device|Disk quota exceeded).*$/m;
const TROUBLE =
  /internal (?:compiler )?error|error in backend|out of memory|memory exhausted|cannot allocate memory|input\/output error|too many open files|terminated with signal|segmentation fault/i;
const SOURCE_LINE = /\S:\d+|\bline \d+|\.c\(\d+/;
/** Notes, warnings and the source under them may be from the other compiler, which did not fail. */
const REMARKS = /^(?:.*: (?:note|warning): |\s*\d*\s\|).*$/gm;

/** A compiler that refuses code says where. A linker names only a symbol. */
export const isOrdinaryRejection = ({ wasRejected, diagnostics, step }: BuildFailure): boolean =>
  wasRejected &&
  !TROUBLE.test(diagnostics) &&
  (step === 'link' || SOURCE_LINE.test(diagnostics.replace(REMARKS, '')));

/** Whether the failure of a part accounts for that of the whole. */
export const explains = (part: BuildFailure, whole: BuildFailure): boolean =>
  part.step === whole.step && isOrdinaryRejection(part) === isOrdinaryRejection(whole);

/** A compiler may keep its temporary files on another disk than the scratch folder's. */
export function requireCompilersRoom({ diagnostics }: BuildFailure): void {
  const [line] = NO_ROOM.exec(diagnostics) ?? [];
  if (line !== undefined)
    throw new UserError(
      `a compiler met a full disk: ${line.trim()}. Make room there, or set TMPDIR to another folder.`,
    );
}
