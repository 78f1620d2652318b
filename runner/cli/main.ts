import { CommanderError } from 'commander';
import { reasonOf } from '../host/files/files.ts';
import { codeOf, messageOf, UserError } from '../model/errors.ts';
import { createCommandLine, UsageError } from './command-line.ts';
import { withdrawMergedReports } from './commands/merge.ts';
import { withdrawTestReports } from './commands/test.ts';
import { complain } from './output.ts';

const CANNOT_DO = 2;

// This status stands until a command sets its own, so that no early exit can look like success.
process.exitCode = CANNOT_DO;

function reportError(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : CANNOT_DO;
  } else if (error instanceof UserError) {
    complain(error.message);
  } else if (error instanceof Error && 'syscall' in error) {
    complain(`${'path' in error ? String(error.path) : String(error.syscall)}: ${reasonOf(error)}`);
  } else {
    const stack = process.env['KIT_RT_DEBUG'] && error instanceof Error ? error.stack : undefined;
    complain(
      stack ?? `internal error: ${messageOf(error)}. KIT_RT_DEBUG=1 shows where; please report it.`,
    );
  }
}

process.on('uncaughtException', (error) => {
  reportError(error);
  process.exit(CANNOT_DO);
});

// Once all the work is done, there is no need to wait for Node to free its memory.
process.once('beforeExit', () => process.exit());

// A closed pipe, as after `| head`, must not stop the run from writing its reports.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    if (stream === process.stdout && !['EPIPE', 'EIO'].includes(codeOf(error) ?? ''))
      reportError(error);
  });
}

createCommandLine((status) => (process.exitCode = status))
  .parseAsync()
  .catch((error: unknown) => {
    if (error instanceof UsageError)
      (error.command === 'merge' ? withdrawMergedReports : withdrawTestReports)(error, error.flags);
    throw error;
  })
  .catch(reportError);
