import path from 'node:path';
import { isFile, readText } from '../../../host/files/files.ts';
import type { Trace } from '../../../host/process/tracer.ts';
import type { SanitizerFinding } from '../../../model/sanitizer.ts';
import { firstFindingIn } from '../../../platforms/status-record.ts';

/** Names the file to which a project's programs write their sanitizers' findings. */
export const FINDINGS_VARIABLE = 'KIT_RT_FINDINGS';

/** A program that is started without the variable can only abort, so that counts as a finding. */
export function findingOf(file: string, { guests }: Trace): SanitizerFinding | undefined {
  if (isFile(file)) return firstFindingIn(readText(file));
  const unheard = guests.find(
    ({ signal, env }) =>
      signal === 'SIGABRT' && !env.some((pair) => pair.startsWith(`${FINDINGS_VARIABLE}=`)),
  );
  if (!unheard) return undefined;
  const message = `${path.basename(unheard.program)} aborted, as after a sanitizer's finding; pass ${FINDINGS_VARIABLE} on to it to see which`;
  return { check: '', message, location: undefined };
}
