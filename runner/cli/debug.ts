import { UserError } from '../model/errors.ts';
import { withBuiltCase } from '../run/single.ts';
import type { Flags } from './flags.ts';
import { settingsOfOneCase } from './settings.ts';

export async function debug(file: string, flags: Flags): Promise<number> {
  return withBuiltCase(await settingsOfOneCase(file, flags), () => {
    throw new UserError('debug is not built yet');
  });
}
