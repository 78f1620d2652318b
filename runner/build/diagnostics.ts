import path from 'node:path';
import { succeeded, type Finished } from '../host/child.ts';
import { formatDuration } from '../model/units.ts';
import type { Attempt } from './toolchain.ts';
import type { Tools } from './tools.ts';

/** Drops what differs from one way of building to another: counts, and the names of temporary files. */
export function tidyDiagnostics(text: string, scratch?: string): string {
  const uncounted = text.replace(/^\d+ warnings? generated\.\n/gm, '');
  if (scratch === undefined) return uncounted;
  return uncounted
    .replaceAll(`${scratch}/`, '\0')
    .replace(/\0(?:[\da-z]{4,}\/)?/g, '')
    .replace(/-[\da-f]{6}\.o\b/g, '.o');
}

const COMPILER_CRASH =
  /PLEASE submit a bug report|internal compiler error|command failed due to signal/;

/** Runs one build command, and says how it went. */
export async function attempt(tools: Tools, command: string[]): Promise<Attempt> {
  const finished = await tools.run(command);
  const printed = finished.stdout.text() + finished.stderr.text();
  const diagnostics = tidyDiagnostics(printed, tools.workspace.scratch);
  if (succeeded(finished)) return { ok: true, diagnostics };
  const accident = accidentOf(finished, diagnostics, tools.timeoutMs);
  const name = path.basename(command[0] ?? '');
  return {
    ok: false,
    diagnostics,
    summary: accident ? `${name} ${accident}` : (firstError(diagnostics) ?? `${name} failed`),
    wasRejected: accident === undefined,
  };
}

function accidentOf(
  { ending }: Finished,
  diagnostics: string,
  timeoutMs: number,
): string | undefined {
  if (ending.kind === 'timed-out')
    return `did not finish in ${formatDuration(timeoutMs)} (--build-timeout)`;
  if (ending.kind === 'signalled') return `was killed by ${ending.signal}`;
  if (ending.kind === 'not-started') return `did not start: ${ending.reason}`;
  return COMPILER_CRASH.test(diagnostics) ? 'crashed' : undefined;
}

function firstError(diagnostics: string): string | undefined {
  const match = /\berror: (.*)|((?:undefined reference|multiple definition|cannot find) .*)/i.exec(
    diagnostics,
  );
  return (match?.[1] ?? match?.[2])?.slice(0, 300);
}
