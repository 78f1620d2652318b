// Runs a built batch. toolchains/abi/main.h is the other end.
import { readFileSync, writeFileSync } from 'node:fs';
import type { Program } from '../../../build/build.ts';
import { judgeEnding } from '../../../judge/ending.ts';
import { UserError } from '../../../model/errors.ts';
import { scaleDuration } from '../../../model/text/units.ts';
import type { Execution } from '../../../platforms/executor.ts';
import type { Crossing } from '../crossing.ts';
import type { Pairing, Symptom } from './fault.ts';

const ORDERS_MARK = 'kit-rt abi orders:';
const MOST_OUTPUT = 16 * 2 ** 20;

const lineFor = (index: number): string => index.toString(16).padStart(4, '0');

/** The symptoms of the calls that failed, by index. */
interface FailedCalls {
  alone: Map<number, Symptom>;
  /** These pass as the first call of a process, so an earlier call has a part in the failure. */
  afterOthers: Map<number, Symptom>;
}

export class BatchProgram {
  readonly #crossing: Crossing;
  readonly #program: Program;
  readonly #bytes: Buffer;
  readonly #timeoutMs: number;
  #runs = 0;

  constructor(crossing: Crossing, program: Program, longestMs = Infinity) {
    const { timeoutMs, timeoutFactor } = crossing.engine.settings;
    this.#timeoutMs = scaleDuration(Math.min(timeoutMs, longestMs), timeoutFactor);
    this.#crossing = crossing;
    this.#program = program;
    this.#bytes = readFileSync(program.file);
  }

  /** Gives each side's value for every fact. */
  async layouts(count: number): Promise<[number, number][]> {
    const { stdout, outcome } = await this.#run('L');
    const numbers = (stdout.text().match(/^[\da-f]{6}$/gm) ?? []).map((line) => parseInt(line, 16));
    const { status, message } = judgeEnding(outcome, undefined, 'freestanding');
    if (status !== 'pass' || numbers.length !== 2 * count)
      throw this.#unusable(message || 'its output is not whole');
    return Array.from({ length: count }, (_, at) => [
      numbers[2 * at] ?? 0,
      numbers[2 * at + 1] ?? 0,
    ]);
  }

  /**
   * Calls the signatures with these indexes, and gives the symptoms of those that fail. A process
   * ends at its first failure. That failure is the signature's own only if it was the first call of the process,
   * since an earlier call may have left the damage. Otherwise the next process starts with it.
   */
  async call({ caller, callee }: Pairing, indexes: number[]): Promise<FailedCalls> {
    const failed: FailedCalls = { alone: new Map(), afterOthers: new Map() };
    for (let left = indexes; left[0] !== undefined;) {
      const wanted = new Set(left);
      const marks = Array.from({ length: Math.max(...left) + 1 }, (_, at) => +wanted.has(at));
      const execution = await this.#run(`${caller}${callee}${marks.join('')}`);
      const lines = execution.stdout.text().split('\n');
      const passed = left.findIndex((index, at) => lines[at] !== lineFor(index));
      const index = left.at(passed) ?? left[0];
      if (passed < 0) {
        // Damage may show only once the last call has returned.
        const { status } = judgeEnding(execution.outcome, undefined, 'freestanding');
        const symptoms = left.length === 1 ? failed.alone : failed.afterOthers;
        if (status !== 'pass') symptoms.set(index, symptomOf(execution));
        break;
      }
      failed.afterOthers.delete(index);
      failed[passed === 0 ? 'alone' : 'afterOthers'].set(index, symptomOf(execution));
      left = left.slice(Math.max(1, passed));
    }
    return failed;
  }

  async #run(orders: string): Promise<Execution> {
    const { engine, variant, executor } = this.#crossing;
    const { file, reportsStatus } = this.#program;
    const mark = this.#bytes.indexOf(ORDERS_MARK);
    if (mark < 0) throw this.#unusable('its data is not in the file as it was written');
    const bytes = Buffer.from(this.#bytes);
    bytes.write(orders, mark + ORDERS_MARK.length);
    writeFileSync(file, bytes);
    const { tuple, cpu } = variant;
    const execution = await executor.run(
      engine.workspace,
      { executor, tuple, cpu, timeoutMs: this.#timeoutMs, program: file, args: [], env: [] },
      {
        folder: `${file}.${++this.#runs}`,
        reportsStatus,
        isHosted: false,
        stdoutLimit: MOST_OUTPUT,
      },
    );
    if (execution.outcome.kind === 'not-run') throw this.#unusable(execution.outcome.reason);
    return execution;
  }

  #unusable(reason: string): UserError {
    const { tuple } = this.#crossing.variant;
    return new UserError(
      `the program that checks signatures does not run on ${tuple.name}: ${reason}. "kit-rt doctor --tuple ${tuple.name}" checks the tools. A flag that changes how functions are called belongs in --peer-cflags.`,
    );
  }
}

function symptomOf({ stdout, outcome }: Execution): Symptom {
  const words = /^!([\da-f]{4}) ([\da-f]+) ([\da-f]+)\n/m.exec(stdout.text())?.slice(1);
  const [field, sent, arrived] = (words ?? []).map((word) => Buffer.from(word, 'hex'));
  if (field && sent && arrived) return { field: field.readUInt16BE(), sent, arrived };
  const ending = judgeEnding(outcome, undefined, 'freestanding');
  const hasDied = ending.status === 'crash' || ending.status === 'timeout';
  return { ending: hasDied ? ending : { status: 'fail', message: 'the program ended early' } };
}
