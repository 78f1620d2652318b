/**
 * Thrown when kit-rt cannot do what was asked. The message names the cause and the fix, and is
 * shown without a stack trace.
 */
export class UserError extends Error {
  override name = 'UserError';
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** Returns the `code` of a system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string'
    ? error.code
    : undefined;
}

/**
 * Runs `work`, and prefixes the message of any `UserError` with `place`, which says where the input
 * came from, such as a flag or a file and line.
 */
export function withErrorPrefix<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof UserError ? new UserError(`${place}: ${error.message}`) : error;
  }
}

/** Gives undefined if `work` throws one of these kinds of error. If none is named, any error counts. */
export function unlessThrown<T>(
  work: () => T,
  ...expected: (new (...args: never[]) => Error)[]
): T | undefined {
  try {
    return work();
  } catch (error) {
    return expected.length > 0 ? undefinedOn(...expected)(error) : undefined;
  }
}

/** Makes a handler for `catch` that gives undefined for these kinds of error, and throws any other. */
export const undefinedOn =
  (...expected: (new (...args: never[]) => Error)[]) =>
  (error: unknown): undefined => {
    if (!expected.some((kind) => error instanceof kind)) throw error;
  };

/** Thrown by work that was under way when the run was stopped. */
export class Cancelled extends Error {
  override name = 'Cancelled';
}

/**
 * Thrown when `--failed` has nothing that it can run again. Unlike other errors, it leaves the last
 * run's reports in place.
 */
export class NothingToRerun extends UserError {}
