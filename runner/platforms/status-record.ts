import type { FailedCheck } from '../model/outcome.ts';
import type { SanitizerFinding } from '../model/sanitizer.ts';
import type { ExecuteOptions, Launch } from './executor.ts';
import { readTallies, type ProgramCounts } from './tallies.ts';

/** With `--coverage`, the tallies follow this much text. */
const TEXT_BYTES = 8192;

/** What the C runtime reported on descriptor 3. An exit status alone cannot carry these facts. */
export interface StatusRecord {
  hasStarted: boolean;
  /** The exit code as a full `int`, before it is cut down to an 8-bit exit status. */
  exitCode: number | undefined;
  failedCheck: FailedCheck | undefined;
  /** The reason that the case gave to `kit_skip`. */
  skipReason: string | undefined;
  /** The first fault that a sanitizer found, in the case or in a fork. */
  finding: SanitizerFinding | undefined;
}

/** Reads the bytes of descriptor 3 after a run. */
export function readRecord(
  { program }: Launch,
  { wanted }: ExecuteOptions,
  bytes: Buffer = Buffer.alloc(0),
): { record: StatusRecord; counts?: ProgramCounts[] } {
  const record = parseStatusRecord(bytes.toString('utf8', 0, TEXT_BYTES));
  if (!wanted?.counts) return { record };
  return { record, counts: [{ file: program, ...readTallies(bytes.subarray(TEXT_BYTES)) }] };
}

export function parseStatusRecord(written: string): StatusRecord {
  const text = written.replace(/\0+/g, '');
  const [, number, line, file] = /^check (-?\d+) (\d+) (.*)$/m.exec(text) ?? [];
  const exitCode = /^exit (-?\d+)\n/m.exec(text)?.[1];
  return {
    hasStarted: text.startsWith('kit-rt started\n'),
    exitCode: exitCode === undefined ? undefined : Number(exitCode),
    failedCheck:
      file === undefined
        ? replacedStatusIn(text)
        : { number: Number(number), line: Number(line), file },
    skipReason: /(?<=\n)skip ([^\n]*)\n/.exec(text)?.[1],
    finding: firstFindingIn(text),
  };
}

/** Finds a failing status that an exit handler, a destructor or another thread then replaced. */
function replacedStatusIn(record: string): FailedCheck | undefined {
  const first = /^leaving (-?\d+)$/m.exec(record)?.[1];
  if (first === undefined) return undefined;
  const last = record.match(/(?<=^exit )-?\d+$/gm)?.at(-1);
  const hasSkipped = /^skip /m.test(record);
  if (last === first && !hasSkipped) return undefined;
  const later = hasSkipped ? 'kit_skip' : last === undefined ? 'ending' : `exit ${last}`;
  return { number: Number(first), file: '', line: 0, note: `which a later ${later} does not undo` };
}

export function firstFindingIn(record: string): SanitizerFinding | undefined {
  const [, check, line, message = '', file] =
    /(?:^|\n)finding (\S+) (\d+) ([^\t\n]*)\t([^\n]*)/.exec(record) ?? [];
  if (check === undefined) return undefined;
  return { check, message, location: file ? { file, line: Number(line) } : undefined };
}
