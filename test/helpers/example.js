import { cpSync } from 'node:fs';
import { project, repoRoot } from './project.js';

/** A project that starts as a copy of one in docs/examples. */
export function example(t, name) {
  const p = project(t);
  cpSync(`${repoRoot}/docs/examples/${name}`, p.root, { recursive: true });
  return p;
}
