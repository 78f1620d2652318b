import { deflateSync, inflateSync } from 'node:zlib';
import { sha256 } from '../../host/cache/digest.ts';
import { LARGEST_OUTPUT } from '../../judge/expected-output.ts';
import type { AgreementRecord } from '../../model/agreement.ts';
import { unlessThrown } from '../../model/errors.ts';

/** A report holds this much compressed output. Past it, outputs are compared but not kept. */
const BUDGET = 64 * 2 ** 20;

/** Keeps one copy of each distinct output, from which diffs are made during a run or a merge. */
export class OutputStore {
  readonly #packed = new Map<string, string>();
  #size = 0;

  constructor(records: AgreementRecord[] = []) {
    for (const { outputs } of records)
      for (const [hash, packed] of Object.entries(outputs)) this.#keep(hash, () => packed);
  }

  /** Returns the output's hash. */
  add(output: Buffer): string {
    const hash = sha256(output);
    this.#keep(hash, () => deflateSync(output, { level: 1 }).toString('base64'));
    return hash;
  }

  /** Returns undefined if the output was not kept, or if the stored copy is damaged. */
  get(hash: string): Buffer | undefined {
    const packed = Buffer.from(this.#packed.get(hash) ?? '', 'base64');
    const output = unlessThrown(() => inflateSync(packed, { maxOutputLength: 2 * LARGEST_OUTPUT }));
    return output && sha256(output) === hash ? output : undefined;
  }

  toRecord(): AgreementRecord['outputs'] {
    return Object.fromEntries(this.#packed);
  }

  #keep(hash: string, pack: () => string): void {
    if (this.#packed.has(hash) || this.#size > BUDGET) return;
    const packed = pack();
    this.#packed.set(hash, packed);
    this.#size += packed.length;
  }
}
