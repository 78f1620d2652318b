import { StubError } from '../../emulate/stub/connection.ts';
import type { Ended } from '../../emulate/stub/packets.ts';
import type { Session } from '../../emulate/stub/session.ts';
import {
  hostThreads,
  interrupt,
  isInterrupt,
  type HostThread,
} from '../../emulate/stub/threads.ts';
import { memo } from '../../model/memo.ts';
import type { Sample } from '../../model/profile.ts';
import { walkCopy } from '../../unwind/tasks.ts';
import type { Walk } from '../../unwind/walk.ts';
import { walkLive, type LiveSubject } from './live.ts';

const PERIOD_MS = 3;
/** However long a sample takes, the case gets this much time before the next. */
const MIN_RUN_MS = 1;
const STOP_MS = 1000;

export interface Recording {
  /** Each different stack once. */
  walks: Walk[];
  samples: Sample[];
  durationMs: number;
  ending: Ended | { kind: 'timed-out' } | { kind: 'lost'; reason: string };
}

/**
 * Stops each running thread in turn, over and over, until the case ends. Sleeping threads use no
 * time and are left alone, since a stop would cut their sleep short.
 */
export class Sampler {
  readonly #session: Session;
  readonly #subject: LiveSubject;

  readonly #walks: Walk[] = [];
  readonly #samples: Sample[] = [];
  readonly #stackIndexes = new Map<string, number>();
  readonly #threadIds: Map<number, number>;
  readonly #startedAt = performance.now();

  constructor(session: Session, subject: LiveSubject) {
    this.#session = session;
    this.#subject = subject;

    this.#threadIds = new Map([[session.pid, 1]]);
  }

  async record(timeoutMs: number): Promise<Recording> {
    const ending = await this.#run(timeoutMs).catch(async (error: unknown) => {
      if (!(error instanceof StubError)) throw error;
      // One thread may end the process while another is being read.
      const last = await this.#session.stub.events.take(0);
      return last && last.kind !== 'stopped'
        ? last
        : { kind: 'lost' as const, reason: error.message };
    });
    return { walks: this.#walks, samples: this.#samples, durationMs: this.#now(), ending };
  }

  #now(): number {
    return performance.now() - this.#startedAt;
  }

  async #run(timeoutMs: number): Promise<Recording['ending']> {
    this.#session.stub.resume();
    for (let next = 0; this.#now() < timeoutMs;) {
      next = Math.max(next + PERIOD_MS, this.#now() + MIN_RUN_MS);
      let ended = await this.#serve(next);
      for (const thread of hostThreads(this.#session.pid)) {
        if (!ended && thread.isRunning && interrupt(thread))
          ended = await this.#serve(this.#now() + STOP_MS, thread);
      }
      if (ended) return ended;
    }
    return { kind: 'timed-out' };
  }

  /** Passes the case's own signals on, until the time is up or the awaited thread is sampled. */
  async #serve(until: number, awaited?: HostThread): Promise<Ended | undefined> {
    const { stub, pid } = this.#session;
    do {
      const event = await stub.events.take(until - this.#now());
      if (!event && stub.failure) throw new StubError(stub.failure);
      if (event?.kind !== 'stopped') return event;
      const isOurs = isInterrupt(event.signal, awaited?.interrupt);
      if (isOurs) await this.#sample(event.tid ?? pid);
      stub.resume(isOurs ? undefined : event.signal);
      if (isOurs) break;
    } while (this.#now() < until);
    return undefined;
  }

  async #sample(tid: number): Promise<void> {
    const timeMs = Math.round(this.#now() * 10) / 10;
    // On this thread: it has nothing else to do, and a trip to a worker takes longer than the walk.
    const walk = await walkLive(this.#session, tid, this.#subject, { walkCopy });
    if (!walk) return;
    const key = `${walk.frames.map(({ pc }) => pc).join()} ${walk.omitted > 0}`;
    const stack = memo(this.#stackIndexes, key, () => this.#walks.push(walk) - 1);
    const thread = memo(this.#threadIds, tid, () => this.#threadIds.size + 1);
    this.#samples.push({ timeMs, thread, stack });
  }
}
