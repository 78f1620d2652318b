/** Finds the last item of `sorted` that starts at or before `address`, by binary search. */
export function lastAtOrBefore<T extends { start: bigint }>(
  sorted: readonly T[],
  address: bigint,
): T | undefined {
  return sorted[countAtOrBefore(sorted, address) - 1];
}

export function countAtOrBefore(sorted: readonly { start: bigint }[], address: bigint): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle]!.start <= address) low = middle + 1;
    else high = middle;
  }
  return low;
}

export const byStart = (a: { start: bigint }, b: { start: bigint }): number =>
  Number(a.start - b.start);
