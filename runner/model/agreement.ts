/**
 * What a result contributes to `--agree`. It holds all that is needed to judge the result again,
 * since `merge` may find another majority than the result's own run did.
 */
export interface OutputVote {
  /** The SHA-256 of what the program printed. */
  hash: string;
  /** The result's message, if the program ended well only on a retry. */
  flaky?: string;
  /** The reason why the test is known to fail on this variant. */
  xfail?: string;
  /** The only ways of failing that this reason excuses. */
  knownWays?: string[];
  /** The command that runs this variant alone. */
  rerun: string;
  /** The flags that add this variant to another one's command. */
  variantFlags: string;
}

/** What a run with `--agree` keeps in its report. */
export interface AgreementRecord {
  /** Each distinct output by its hash, compressed with deflate and written in base64. */
  outputs: Record<string, string>;
  /** `--changed`, `--failed` or `--watch` left out programs that other runs' results need. */
  isPartial?: boolean;
}
