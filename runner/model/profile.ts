export interface Sample {
  /** Since the case started, pauses for sampling included. */
  timeMs: number;
  /** 1 for the main thread, then in order of first sight. */
  thread: number;
  /** An index into `stacks`. */
  stack: number;
}

/** The content of `profile.json`. */
export interface Profile {
  version: 1;
  case: string;
  tuple: string;
  variant: string;
  durationMs: number;
  /** What to know before trusting it, such as that the case failed. */
  notes: string[];
  /** Function names, root first. */
  stacks: string[][];
  samples: Sample[];
}
