import { groupBy } from '../../model/collections.ts';
import type { FinishedProcess } from './child.ts';
import type { LaunchRequest } from './launcher.ts';
import type { Slots } from './slots.ts';
import type { Workspace } from './workspace.ts';

/** Runs a command to its end, once the other tasks of the series have theirs ready. */
export type RunInSeries = (request: LaunchRequest) => Promise<FinishedProcess>;

interface Task {
  expectedMs: number;
  /** Never rejects. */
  start: (run: RunInSeries) => Promise<void>;
}

/** A task that has come to its first command, and waits to hear how that ended. */
interface PausedTask extends LaunchRequest {
  /** Lets the task go on, and settles when it is done. */
  resume: (finished: Promise<FinishedProcess>) => Promise<void>;
}

/** No result of a series is known before its last command ends, so a series stays short. */
const LONGEST_SERIES = { tasks: 16, ms: 300 };

/** Each task that waits in a series holds a file open, and some machines allow only 1,024. */
const MOST_STAGED = 256;

/**
 * Gives one slot to several quick tasks, and hands their first commands to a launcher together. The
 * launcher then goes from one to the next without waiting for kit-rt. Only one task of a series is
 * at work at a time, so the slot never holds two processes.
 */
export class SeriesQueue {
  readonly #workspace: Workspace;
  readonly #slots: Slots;
  readonly #waiting: Task[] = [];
  #takenCount = 0;

  constructor(workspace: Workspace, slots: Slots) {
    this.#workspace = workspace;
    this.#slots = slots;
  }

  /** Like `Slots.use`, for work whose first command is expected to take `expectedMs`. */
  use<T>(expectedMs: number, work: (run: RunInSeries) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const start: Task['start'] = (run) => work(run).then(resolve, reject);
      // Waiting for this turn of the event loop to end lets the run's other tasks join the queue.
      if (this.#waiting.push({ expectedMs, start }) === 1) setImmediate(() => this.#schedule());
    });
  }

  #schedule(): void {
    void this.#slots.use('run', () => {
      const tasks = this.#takeSeries();
      if (this.#waiting.length > 0) this.#schedule();
      return this.#run(tasks);
    });
  }

  #takeSeries(): Task[] {
    // The first and the last series are short, so that the workers start and finish together.
    const nearestEnd = Math.min(this.#takenCount + 1, this.#waiting.length / 2);
    const share = Math.ceil(nearestEnd / this.#slots.size);
    const most = Math.min(share, LONGEST_SERIES.tasks, MOST_STAGED / this.#slots.size);
    let [count, ms] = [0, 0];
    while (count < most && ms < LONGEST_SERIES.ms) ms += this.#waiting[count++]?.expectedMs ?? 0;
    this.#takenCount += count;
    return this.#waiting.splice(0, count);
  }

  async #run(tasks: Task[]): Promise<void> {
    const paused: PausedTask[] = [];
    for (const task of tasks) {
      const one = await this.#startUntilCommand(task);
      if (one) paused.push(one);
    }
    // A launcher has one limit on core files for all its commands.
    for (const group of groupBy(paused, ({ options }) => `${options.coreBytes}`).values()) {
      const allEnded = this.#runInOrder(group);
      for (const [at, task] of group.entries())
        await task.resume(allEnded.then((ends) => ends[at] ?? this.#runAlone(task)));
    }
  }

  /** Gives undefined for a command that has not run, as when an earlier one killed the launcher. */
  async #runInOrder(requests: LaunchRequest[]): Promise<(FinishedProcess | undefined)[]> {
    const ends = this.#workspace.launchInOrder(requests).map(async (child) => {
      const end = await child.finished;
      return end.ending.kind === 'not-started' && child.pid === undefined ? undefined : end;
    });
    return Promise.all(ends);
  }

  /** Gives undefined if the task is done without having run a command. */
  #startUntilCommand(task: Task): Promise<PausedTask | undefined> {
    return new Promise((pause) => {
      let isFirst = true;
      const done = Promise.resolve()
        .then(() => task.start(run))
        .then(() => pause(undefined));
      const run: RunInSeries = (request) => {
        if (!isFirst) return this.#runAlone(request);
        isFirst = false;
        return new Promise((goOn) => {
          const resume: PausedTask['resume'] = (finished) => {
            goOn(finished);
            return done;
          };
          pause({ ...request, resume });
        });
      };
    });
  }

  #runAlone({ command, options }: LaunchRequest): Promise<FinishedProcess> {
    return this.#workspace.launch(command, options).finished;
  }
}
