import type { Reporter } from '../model/events.ts';

/** A smaller run ends before its garbage matters, and changing a flag spoils V8's cached code. */
const LARGE_RUN = 2000;

/** Makes V8 collect garbage sooner in a large run. By default it lets the heap grow fourfold. */
export const withSmallHeap =
  (reporter: Reporter): Reporter =>
  (event) => {
    if (event.type === 'run-started' && event.total > LARGE_RUN)
      process.getBuiltinModule('node:v8').setFlagsFromString('--heap-growing-percent=70');
    return reporter(event);
  };
