export interface Sample {
  /** The time since the case started, including the pauses for sampling. */
  timeMs: number;
  /** The main thread is 1, and the others are numbered in the order in which they were seen. */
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
  /** Caveats for the reader of the profile, such as that the case failed. */
  notes: string[];
  /** Each stack is a list of function names, with the outermost caller first. */
  stacks: string[][];
  samples: Sample[];
}
