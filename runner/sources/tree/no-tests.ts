import type { Settings } from '../../config/settings.ts';
import { shownCommand } from '../../host/inherited.ts';
import { listSome } from '../../model/text/words.ts';
import type { SystemDriver } from './system.ts';

const MOST_OFFERED = 4;

/** The option that turns all tests on tends to end in `TESTS` or `TESTING`, and to be short. */
const rankOfTestOption = (option: string): number =>
  (/test(?:s|ing)?(?:=|$)/i.test(option) ? 0 : 1000) + option.length;

/** Says that a variant has no tests, and gives the whole command that is likeliest to find some. */
export function noTestsMessage(
  driver: SystemDriver,
  tuple: string,
  { rerun, tuples }: Settings,
): string {
  const [likeliest, ...others] = driver
    .likelyTestFlags()
    .toSorted((a, b) => rankOfTestOption(a.join(' ')) - rankOfTestOption(b.join(' ')))
    .slice(0, MOST_OFFERED);
  const names = tuples.map(({ name }) => name).join(',');
  const command = [
    ...rerun.command,
    'test',
    ...rerun.flags,
    '--tuple',
    names,
    ...(likeliest ?? []),
  ];
  const rest = others.length > 0 ? ` (or ${others.map(shownCommand).join(', ')})` : '';
  const notFound = driver.notFound();
  return [
    `the project has no tests on ${tuple}`,
    driver.whyNoTests ??
      (likeliest
        ? 'They may be off by default'
        : 'Check that this is its top folder, and whether one of its options turns them on'),
    likeliest && `Try "${shownCommand(command)}"${rest}`,
    notFound.length > 0 &&
      `Or they need ${listSome(notFound, 5)}, which configuring did not find; "packages" can fetch libraries for glibc`,
  ]
    .filter(Boolean)
    .join('. ');
}
