import { unique } from '../../model/collections.ts';
import { indent } from '../../report/text.ts';
import type { Checkup, ModeCheck } from '../../toolchain/checkup.ts';
import type { MissingPackage, Purpose } from '../../toolchain/install/needs.ts';
import { checkUpAll } from '../checkups.ts';
import type { Flags } from '../flags.ts';
import { interruptible } from '../interrupt.ts';
import { say } from '../output.ts';
import { settingsFrom } from '../settings-from-flags.ts';

const LABELS: Record<ModeCheck['state'], string> = { ok: 'ok   ', fault: 'FAULT', unable: 'skip ' };

const PURPOSES: Record<Purpose, string> = {
  freestanding: 'for every case',
  hosted: 'for hosted cases',
  'C++': 'for hosted C++',
  stacks: 'for files and lines in stacks',
  speed: 'for faster runs',
  reference: 'the release that the bundled suite is tested with',
};

export const doctor = interruptible(async (hooks, flags: Flags) => {
  // The cache is off, since a cached probe would not show the machine's current state.
  const settings = settingsFrom([], { ...flags, cache: false });
  const checkups = await checkUpAll(settings, hooks);
  for (const checkup of checkups) say(describe(checkup));

  listMissing(checkups, 'Not found', (need) => !need.isOptional);
  listMissing(checkups, 'Optional extras', (need) => need.isOptional === true);
  const faults = checkups
    .flatMap((one) => one.checks)
    .filter(({ state }) => state === 'fault').length;
  say(faults === 0 ? '\nEvery probe passed.' : `\n${faults} ${faults === 1 ? 'fault' : 'faults'}.`);
  return faults === 0 ? 0 : 2;
});

function listMissing(
  checkups: Checkup[],
  title: string,
  isListed: (need: MissingPackage) => boolean,
): void {
  const lacking = checkups.filter(({ missingPackages }) => missingPackages.some(isListed));
  if (lacking.length === 0) return;
  const lines = lacking
    .flatMap(({ missingPackages }) => missingPackages.filter(isListed))
    .map(({ what, serves }) => `${what}: ${PURPOSES[serves]}`);
  const tuples = unique(lacking.map(({ tuple }) => tuple.name)).join(',');
  say(`\n${title}:\n${indent(unique(lines).join('\n'))}`);
  say(`"kit-rt setup --tuple ${tuples}" installs those that apt has. Without root, add --user.`);
}

function describe({ tuple, cc, checks }: Checkup): string {
  const lines = checks.map(
    ({ mode, state, reason }) =>
      `${LABELS[state]} ${mode}${reason ? `: ${reason.replaceAll('\n', '\n      ')}` : ''}`,
  );
  const tools = unique(checks.flatMap((check) => Object.values(check.tools ?? {})));
  const heading = [tuple.name, cc].filter(Boolean).join(' with ');
  return `${heading}  ${tuple.description}\n${indent([...lines, ...tools.map((tool) => `      ${tool}`)].join('\n'))}`;
}
