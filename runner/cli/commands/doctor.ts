import { unique } from '../../model/collections.ts';
import { indent } from '../../report/text.ts';
import type { Checkup, Finding } from '../../toolchain/checkup.ts';
import { checkUpAll } from '../checkups.ts';
import type { Flags } from '../flags.ts';
import { interruptible } from '../interrupt.ts';
import { say, warn } from '../output.ts';
import { settingsFrom } from '../settings-from-flags.ts';

const LABELS: Record<Finding['state'], string> = { ok: 'ok   ', fault: 'FAULT', unable: 'skip ' };

export function doctor(flags: Flags): Promise<number> {
  return interruptible(async (signal) => {
    // The cache is off, since a cached probe would not show the machine's current state.
    const settings = await settingsFrom([], { ...flags, cache: false });
    const checkups = await checkUpAll(settings, { signal, warn });
    for (const checkup of checkups) say(describe(checkup));

    const missing = unique(
      checkups.flatMap((one) =>
        one.missingPackages.map(({ what, serves }) => `${what} (${serves})`),
      ),
    );
    if (missing.length > 0) {
      const tuples = unique(
        checkups.filter((one) => one.missingPackages.length > 0).map((one) => one.tuple.name),
      );
      say(
        `\nNot installed: ${missing.join(', ')}.\n"kit-rt setup --tuple ${tuples.join(',')}" installs them.`,
      );
    }
    const faults = checkups
      .flatMap((one) => one.findings)
      .filter(({ state }) => state === 'fault').length;
    say(
      faults === 0 ? '\nEvery probe passed.' : `\n${faults} ${faults === 1 ? 'fault' : 'faults'}.`,
    );
    return faults === 0 ? 0 : 2;
  });
}

function describe({ tuple, cc, findings }: Checkup): string {
  const lines = findings.map(
    ({ mode, state, reason }) =>
      `${LABELS[state]} ${mode}${reason ? `: ${reason.replaceAll('\n', '\n      ')}` : ''}`,
  );
  const tools = unique(findings.flatMap((finding) => Object.values(finding.tools ?? {})));
  const heading = [tuple.name, cc].filter(Boolean).join(' with ');
  return `${heading}  ${tuple.description}\n${indent([...lines, ...tools.map((tool) => `      ${tool}`)].join('\n'))}`;
}
