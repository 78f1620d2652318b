import type { Result } from '../../model/result.ts';
import type { Execution } from '../../platforms/executor.ts';

const MARK = ': runtime error: ';
const REPORT = /^.*\.(?:[ch](?:c|h|pp|xx)?|in[cl]|[it]pp):\d+:\d+: runtime error: .*/im;

/**
 * A compiler's own sanitizer runtime prints a finding and lets the program go on to pass. This gives
 * such a pass the finding as its message, so that it is seen.
 */
export function unheededFindingIn({
  stdout,
  stderr,
  guests,
}: Execution): Pick<Result, 'message' | 'hint'> | undefined {
  // A traced command may have joined standard error to standard output.
  const stream = (guests ? [stderr, stdout] : [stderr]).find((one) => one.bytes().includes(MARK));
  const message = stream && REPORT.exec(stream.bytes().toString())?.[0];
  if (!message) return undefined;
  return {
    message: message.slice(0, 400),
    hint: 'a sanitizer reported this, but the program went on; pass --sanitize undefined to make a finding fail the test',
  };
}
