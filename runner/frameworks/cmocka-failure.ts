import { withLine } from '../judge/test-list.ts';
import type { InnerTest } from '../model/result.ts';

/** How every format but XML says that a group's fixture has failed. */
export const GROUP_FIXTURE = /\[ {2}FAILED {2}\] GROUP (SETUP|TEARDOWN)/;

const PLACE = /^(.+?):(\d+): (error|note): (.*)$/;

/** The name under which a group's failed fixture is listed. `word` is from `GROUP_FIXTURE`. */
export const groupFixtureName = (group: string, word: string | undefined): string =>
  `${group} (${word === 'TEARDOWN' ? 'tear-down' : 'set-up'})`;

/** Makes a failed test from cmocka's text about it, which holds the place of the failure. */
export function cmockaFailure(name: string, text: string): InnerTest {
  const lines = text
    .replace(GROUP_FIXTURE, '')
    .replace(/\[ {3}LINE {3}\] --- |^Could not run test: /gm, '')
    // cmocka ends an assertion's text with no newline.
    .replaceAll(': error: Failure!', '$&\n')
    .split('\n');
  const places = lines.map((line) => PLACE.exec(line));
  const [, file, line] = places.find((one) => one?.[3] === 'error') ?? places.find(Boolean) ?? [];
  const said = lines.filter((one, at) => one.trim() !== '' && places[at]?.[4] !== 'Failure!');
  return {
    name,
    status: 'fail',
    message: said.reduce(withLine, ''),
    location: file === undefined ? undefined : { file, line: Number(line) },
  };
}
