/** kit-rt cannot do what was asked. The message names the cause and the fix; no stack is shown. */
export class UserError extends Error {
  override name = 'UserError';
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** The `code` of a system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string'
    ? error.code
    : undefined;
}

/** Puts where the input came from, such as a flag or a file and line, before a `UserError`. */
export function within<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof UserError ? new UserError(`${place}: ${error.message}`) : error;
  }
}

/** The run was stopped while this work was under way. */
export class Cancelled extends Error {
  override name = 'Cancelled';
}

/** `--failed` found no failures to run. The results that it read are left as they are. */
export class NothingToRerun extends UserError {}
