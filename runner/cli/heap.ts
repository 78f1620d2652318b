import { runInNewContext } from 'node:vm';
import type { Reporter } from '../model/events.ts';

/** A smaller run ends before its garbage matters, and changing a flag spoils V8's cached code. */
const LARGE_RUN = 2000;

/** Makes V8 collect garbage sooner. By default it lets the heap grow fourfold. */
function limitHeapGrowth(): void {
  process.getBuiltinModule('node:v8').setFlagsFromString('--heap-growing-percent=70 --expose-gc');
  // V8 sets the heap's limit at each collection, so the one from planning would still hold.
  runInNewContext('gc()');
}

export const withSmallHeap =
  (reporter: Reporter): Reporter =>
  (event) => {
    if (event.type === 'run-started' && event.total > LARGE_RUN) limitHeapGrowth();
    return reporter(event);
  };
