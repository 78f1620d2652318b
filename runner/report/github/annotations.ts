import type { Report } from '../../model/report.ts';
import { isProblem } from '../../model/result.ts';
import type { Cause, Failure } from '../content/failures.ts';
import { runProblemsOf } from '../content/headline.ts';
import { failedTestsOf, innerResultOf } from '../content/inner-tests.ts';
import { layOut, sectionsOf } from '../content/sections.ts';
import { sourcePlaceOf, type PathBases, type SourcePlace } from '../content/source-place.ts';
import { suiteName } from '../content/table.ts';
import { clip, plural, printable, shorten } from '../text.ts';

/** GitHub shows 10 annotations of each kind per step, and 4,096 characters of each annotation. */
const MAX_OF_A_KIND = 10;
const MAX_MESSAGE = { chars: 4000 };
const MAX_TITLE = 250;

interface Annotation {
  kind: 'error' | 'warning';
  title: string;
  message: string;
  place?: SourcePlace;
}

const encode = (text: string, special: RegExp): string =>
  text.replace(special, (character) => encodeURIComponent(character));

function command({ kind, title, message, place }: Annotation): string {
  const properties = Object.entries({ ...place, title: shorten(title, MAX_TITLE) }).map(
    ([key, value]) => `${key}=${encode(printable(String(value)), /[%\n:,]/g)}`,
  );
  return `::${kind} ${properties.join(',')}::${encode(clip(printable(message), MAX_MESSAGE), /[%\n]/g)}`;
}

function annotationOf({ result, context }: Failure, folders: PathBases): Annotation {
  const style = { limit: { chars: 1000, lines: 16 }, folds: true, context };
  const details = layOut(sectionsOf({ ...result, strace: undefined }, style));
  return {
    kind: isProblem(result.status) ? 'error' : 'warning',
    title: `${result.status.toUpperCase()} ${suiteName(result)} ${result.case}`,
    message: `${result.message || result.status}\n${details}`.trimEnd(),
    place: sourcePlaceOf(result, folders),
  };
}

/** Splits a failure into one for each inner test that failed, so that each line is annotated. */
function byInnerTest(failure: Cause): Failure[] {
  const { result, context, cases } = failure;
  const failed = failedTestsOf(result).filter(
    ({ status }) => status === 'fail' || status === 'xpass',
  );
  const isWholeStory = result.status === 'fail' && !result.diff;
  if (failed.length === 0 || (failed.length === 1 && isWholeStory)) return [failure];
  const inner = failed.map((test) => ({
    result: { ...innerResultOf(result, test), case: `${result.case}::${test.name}` },
    // The program's pattern need not be that of each test in it.
    context: failed.length === 1 || cases.length > 1 ? context : [],
  }));
  return isWholeStory ? inner : [failure, ...inner];
}

/** Returns the GitHub workflow commands that annotate each failure at its source line. */
export function annotations(report: Report, failures: Cause[], folders: PathBases): string[] {
  const troubles = runProblemsOf(report);
  const errors: Annotation[] =
    troubles.length > 0 ? [{ kind: 'error', title: 'kit-rt', message: troubles.join('\n') }] : [];
  const split = failures.filter(({ result }) => isProblem(result.status)).map(byInnerTest);
  // Every program gets one annotation before any gets a second.
  const problems = [
    ...split.flatMap((own) => own.slice(0, 1)),
    ...split.flatMap((own) => own.slice(1)),
  ];
  const room = MAX_OF_A_KIND - errors.length;
  const shown = problems.length <= room ? problems : problems.slice(0, room - 1);
  errors.push(...shown.map((failure) => annotationOf(failure, folders)));
  if (shown.length < problems.length) {
    const message = `${plural(problems.length - shown.length, 'more failure')}: see the summary of this job`;
    errors.push({ kind: 'error', title: 'kit-rt', message });
  }
  const flaky = failures.filter(({ result }) => !isProblem(result.status)).slice(0, MAX_OF_A_KIND);
  return [...errors, ...flaky.map((failure) => annotationOf(failure, folders))].map(command);
}
