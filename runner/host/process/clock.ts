/** Returns milliseconds on a monotonic clock. It avoids `performance`, which takes 2 ms to load. */
export const now = (): number => process.uptime() * 1000;
