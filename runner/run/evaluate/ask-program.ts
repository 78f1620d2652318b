import type { Launch } from '../../execute/executor.ts';
import { removeTree, type Workspace } from '../../host/process/workspace.ts';
import type { AskProgram } from '../../judge/inner/catch2-questions.ts';

const LONGEST_ANSWER = 16 * 2 ** 20;
const LONGEST_LISTING_MS = 30_000;

/** Returns a function that starts a test's program again, in a run that is not judged. */
export function programAsker(
  workspace: Workspace,
  launch: Launch,
  { folder, ...facts }: { folder: string; reportsStatus: boolean; isHosted: boolean },
): AskProgram {
  // Catch2 would overwrite the report of the judged run, which this variable names.
  const env = launch.env.filter(([name]) => name !== 'XML_OUTPUT_FILE');
  const listing = { cwd: undefined, timeoutMs: Math.min(launch.timeoutMs, LONGEST_LISTING_MS) };
  let count = 0;
  return async (args, purpose) => {
    const options = { ...facts, folder: `${folder}.${++count}`, stdoutLimit: LONGEST_ANSWER };
    const asked = { ...launch, ...(purpose === 'listing' ? listing : {}), args, env };
    const execution = await launch.executor.run(workspace, asked, options);
    removeTree(options.folder);
    return execution;
  };
}
