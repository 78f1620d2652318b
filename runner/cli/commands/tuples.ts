import { groupsOf } from '../../config/tuple-names.ts';
import type { Checkup } from '../../toolchain/checkup.ts';
import { checkUpAll } from '../checkups.ts';
import type { Flags } from '../flags.ts';
import { interruptible } from '../interrupt.ts';
import { say, sayJson, sayTable } from '../output.ts';
import { settingsFrom } from '../settings-from-flags.ts';

export const tuples = interruptible(async (hooks, flags: Flags) => {
  const settings = settingsFrom([], { ...flags, tuples: flags.tuples ?? ['all'], cc: [] });
  const rows = (await checkUpAll(settings, hooks)).map(statusOf);
  if (flags.json) {
    sayJson(rows);
    return 0;
  }
  const yesNo = (isSo: boolean): string => (isSo ? 'yes' : 'no');
  sayTable([
    ['TUPLE', 'READY', 'HOSTED', 'TARGET', 'TRAITS'],
    ...rows.map((row) => [
      row.name,
      yesNo(row.ready),
      row.traits.includes('libc') ? yesNo(row.hostedReady) : '-',
      row.triple,
      row.traits.join(' '),
    ]),
  ]);
  const limits = rows.flatMap(({ name, lacks }) =>
    Object.entries(lacks).map(([trait, reason]) => [name, `no ${trait}`, reason]),
  );
  if (limits.length > 0) say('\nCases that need what a tuple lacks are skipped:');
  sayTable(limits);
  const groups = flags.tuples ? [] : groupsOf(settings.knownTuples);
  if (groups.length > 0) say(`\n"kit-rt tuples --tuple ${groups.join(',')}" lists more.`);
  const unready = rows
    .filter((row) => row.faults.length > 0)
    .map((row) => row.name)
    .join(',');
  if (unready)
    say(
      `\n"kit-rt doctor --tuple ${unready}" says what is missing; "kit-rt setup --tuple ${unready}" installs it.`,
    );
  return 0;
});

interface TupleStatus extends Pick<
  Checkup['tuple'],
  'name' | 'description' | 'aliases' | 'triple' | 'traits' | 'lacks'
> {
  ready: boolean;
  hostedReady: boolean;
  faults: string[];
}

function statusOf({ tuple, checks }: Checkup): TupleStatus {
  const { name, description, aliases, triple, traits, lacks } = tuple;
  const [ready = false, hostedReady = false] = checks.map(({ state }) => state === 'ok');
  const faults = checks.flatMap(({ state, reason }) => (state === 'fault' && reason) || []);
  return { name, description, aliases, triple, traits, lacks, ready, hostedReady, faults };
}
