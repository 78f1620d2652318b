import { sha256 } from '../../host/cache/digest.ts';
import type { Snapshot } from '../../host/cache/snapshot.ts';
import { dataFilesOf, type Test } from '../../model/test.ts';

type PlainTest = Omit<Test, 'invocation' | 'expectation'> &
  Record<'invocation' | 'expectation', object>;

/**
 * Gives a test in a form that JSON can hold, but for its data. Digests take it whole and name what
 * they leave out, so that a new field cannot be forgotten.
 */
export function plainTest(test: Test): PlainTest {
  const [{ stdin }, { ending }] = [test.invocation, test.expectation];
  return {
    ...test,
    invocation: { ...test.invocation, data: undefined, stdin: stdin && sha256(stdin) },
    expectation: {
      ...test.expectation,
      ending: ending?.kind === 'build-error' ? ending.pattern.source : ending,
    },
  };
}

const OWNER_MAY_RUN = 0o100;

/** Describes all that a test can see of its data apart from the content, for use in a digest. */
export const dataLayoutOf = ({ invocation }: Test, snapshot: Snapshot): unknown[] => [
  invocation.data?.map(({ name, tree }) => [name, tree.files, tree.folders]),
  dataFilesOf(invocation).map((file) => (snapshot.statOf(file)?.mode ?? 0) & OWNER_MAY_RUN),
];
