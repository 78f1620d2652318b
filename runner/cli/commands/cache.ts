import { openConfig } from '../../config/open-config.ts';
import { cacheDirOf } from '../../config/resolve.ts';
import { clearCache, listEntries, totalSize } from '../../host/cache/cache-size.ts';
import { tryTo } from '../../host/files/files.ts';
import type { Flags } from '../flags.ts';
import { say } from '../output.ts';

export function cache(action: string, flags: Flags): number {
  const folder = cacheDirOf(flags, openConfig(flags));
  const act = (): void => {
    const entries = listEntries(folder);
    const amount = `${entries.length} entries, ${(totalSize(entries) / 2 ** 20).toFixed(1)} MB`;
    if (action === 'clear') clearCache(folder);
    say(action === 'clear' ? `Removed ${amount} from ${folder}` : `${folder}: ${amount}`);
  };
  tryTo(`use the cache in ${folder}`, act, 'Check its owner, or give --cache-dir.');
  return 0;
}
