/** Milliseconds on a steady clock. The global `performance` takes two of them to load. */
export const now = (): number => process.uptime() * 1000;
