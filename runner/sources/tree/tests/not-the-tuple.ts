import path from 'node:path';
import { isInside } from '../../../host/files/paths.ts';
import { isReadOnly, type GuestRules, type Trace } from '../../../host/process/tracer.ts';
import { harmlessSignatureOf, isHostSignature } from '../../../platforms/traced/guests.ts';
import { findHostCompiler, findStrayProgram } from '../../../platforms/traced/host-programs.ts';
import type { ProjectPlace } from './project-place.ts';

/** Says why the way in which a test ended tells nothing of the tuple, if it does not. */
export function whyNotTheTuple(
  { guests, hostPrograms, hasUnreadable }: Trace,
  { programNames, folders, tuple, hostPrograms: allowed, writeLimits }: ProjectPlace,
  rules: GuestRules,
  startedAt: number,
): string | undefined {
  const { signature } = rules;
  const stray = findStrayProgram(hostPrograms, {
    signature: harmlessSignatureOf(tuple, rules),
    folders,
    allowed,
    startedAt,
  });
  if (hostPrograms.some((one) => one.file === stray && one.signature === signature))
    return `it ran ${stray} with the host's libraries, as that is outside the project's folders. Keep it in the build folder`;
  if (stray)
    return `it ran ${stray}, which was not built for ${tuple.name}. Build it with $CC, or remove it if another build has left it`;
  const original = guests.find(({ program }) => isReadOnly(writeLimits, program));
  if (original)
    return `it ran ${original.program}, which another build has left outside the copy of the sources. Name it by a relative path, and not through a link`;
  if (hasUnreadable)
    return 'one of its processes hid its memory from kit-rt, and then started a program, which could not be emulated';
  if (guests.length > 0) return undefined;
  const files = hostPrograms.map(({ file }) => file);
  const namesake = files.find(
    (file) => programNames.has(path.basename(file)) && !folders.some((one) => isInside(one, file)),
  );
  if (namesake)
    return `it ran the host's ${namesake} and none of the project's programs, though one has that name`;
  const compiler = isHostSignature(signature) ? undefined : findHostCompiler(hostPrograms);
  return (
    compiler &&
    `it compiled for the host, with ${compiler}, and ran nothing for ${tuple.name}. Compile with $CC`
  );
}
