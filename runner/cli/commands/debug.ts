import { debugCase } from '../../execute/stub/debugger.ts';
import type { Flags } from '../flags.ts';
import { interruptible } from '../interrupt.ts';
import { warn } from '../output.ts';
import { settingsOfOneCase } from '../settings-from-flags.ts';

export function debug(file: string, flags: Flags): Promise<number> {
  return interruptible(async (signal) => {
    const onOutput = (chunk: Buffer): void => void process.stdout.write(chunk);
    return debugCase(await settingsOfOneCase(file, flags), { signal, warn, onOutput });
  });
}
