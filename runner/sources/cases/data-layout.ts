import type { Snapshot } from '../../host/cache/snapshot.ts';
import { dataFilesOf, type Test } from '../../model/test.ts';

const OWNER_MAY_RUN = 0o100;

/** Describes all that a test can see of its data apart from the content, for use in a digest. */
export const dataLayoutOf = ({ invocation }: Test, snapshot: Snapshot): unknown[] => [
  invocation.data?.map(({ name, tree }) => [name, tree.files, tree.folders]),
  dataFilesOf(invocation).map((file) => (snapshot.statOf(file)?.mode ?? 0) & OWNER_MAY_RUN),
];
