import * as v from 'valibot';
import { UserError } from '../../../model/errors.ts';
import type { RunConditions } from '../../../model/test.ts';
import { LONGEST_MS } from '../../../model/text/units.ts';
import type { Execution } from '../../../platforms/executor.ts';
import type { TestFields } from '../../rules/found-test.ts';
import type { Project } from '../project.ts';

/** Where a build system's list of tests comes from. */
export interface ListingContext {
  project: Project;
  /** The project's top build file. */
  file: string;
  build: string;
  /** The environment that the tests inherit. */
  inherited: Record<string, string>;
}

/** A test as its build system lists it. */
export interface ListedTest {
  id: string;
  file: string;
  /** The first word of its command. It is undefined if the build system found no such program. */
  program: string | undefined;
  fields: TestFields;
  conditions: RunConditions;
  readRun?: RunReader;
  /** Like Make, it skips any work whose output is there. No other test may run beside it. */
  reusesOutputs?: boolean;
}

/** Where a tool such as Make stands between kit-rt and a test, this finds out how the test itself went. */
export type RunReader = (execution: Execution) => Execution;

export function parseListing<T extends v.GenericSchema>(
  schema: T,
  json: string,
  tool: string,
): v.InferOutput<T> {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), json);
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  throw new UserError(
    `cannot read ${tool}'s list of tests at ${v.getDotPath(issue) ?? 'its start'}: ${issue.message.slice(0, 200)}. Try another version of ${tool}.`,
  );
}

/** Makes ids of the tests' names. A name that is used again gets a number, as in `name (2)`. */
export function idsOf(names: string[]): string[] {
  const [all, used] = [new Set(names), new Set<string>()];
  return names.map((name) => {
    let id = name;
    for (let count = 2; used.has(id) || (id !== name && all.has(id)); count++)
      id = `${name} (${count})`;
    used.add(id);
    return id;
  });
}

/** A timer cannot hold "never", so a test with no limit gets a day. */
export const NO_TIME_LIMIT_MS = LONGEST_MS;
