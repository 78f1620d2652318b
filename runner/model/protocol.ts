/** The ways to read the tests inside one program. `none` reads no report. */
export const PROTOCOLS = ['gtest', 'unity', 'catch2', 'tap', 'none'] as const;

export type Protocol = (typeof PROTOCOLS)[number];
