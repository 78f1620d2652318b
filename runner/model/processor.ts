import type { Tuple } from './tuple.ts';

/** What `uname -m` prints on the tuple's hardware. */
export function processorName({ triple }: Tuple): string {
  const [name = ''] = triple.split('-');
  return name
    .replace(/^(?:arm|thumb)v7$/, 'armv7l')
    .replace(/^(mips\d*)el$/, '$1')
    .replace('powerpc', 'ppc');
}
