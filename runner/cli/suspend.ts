import { withClockStopped } from '../host/process/clock.ts';
import { signalSupervisors } from '../host/process/supervisor.ts';
import { leaveLiveLines } from '../report/terminal/screen.ts';

/** Makes Ctrl-Z stop the commands and their clocks along with kit-rt. Gives the way to end that. */
export function followSuspension(): () => void {
  let pending: NodeJS.Immediate | undefined;
  // If kit-rt was busy, the signal to go on may be waiting too. To stop then would be for ever.
  const onContinue = (): void => clearImmediate(pending);
  const onStop = (): void => {
    clearImmediate(pending);
    pending = setImmediate(suspend);
  };

  function suspend(): void {
    leaveLiveLines();
    signalSupervisors('SIGTSTP');
    process.off('SIGTSTP', onStop);
    // With no handler this stops the process, so it returns only after `fg` or `bg`.
    withClockStopped(() => process.kill(process.pid, 'SIGTSTP'));
    process.on('SIGTSTP', onStop);
    signalSupervisors('SIGCONT');
  }

  process.on('SIGTSTP', onStop).on('SIGCONT', onContinue);
  return () => {
    clearImmediate(pending);
    process.off('SIGTSTP', onStop).off('SIGCONT', onContinue);
  };
}
