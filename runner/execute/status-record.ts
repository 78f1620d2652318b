import type { FailedCheck } from '../model/outcome.ts';

/** What the runtime wrote to descriptor 3. An exit status alone cannot say any of this. */
export interface StatusRecord {
  hasStarted: boolean;
  /** The whole `int`. */
  exitCode: number | undefined;
  failedCheck: FailedCheck | undefined;
}

export function parseStatusRecord(written: string): StatusRecord {
  const text = written.replaceAll('\0', '');
  const [, number, line, file] = /^check (-?\d+) (\d+) (.*)$/m.exec(text) ?? [];
  const exitCode = /^exit (-?\d+)\n/m.exec(text)?.[1];
  return {
    hasStarted: text.startsWith('kit-rt started\n'),
    exitCode: exitCode === undefined ? undefined : Number(exitCode),
    failedCheck:
      file === undefined ? undefined : { number: Number(number), line: Number(line), file },
  };
}
