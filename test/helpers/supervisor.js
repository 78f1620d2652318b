import { readdirSync } from 'node:fs';
import { repoRoot } from './project.js';

const folder = `${repoRoot}/runner/supervisor`;

export const SUPERVISOR_SOURCES = readdirSync(folder, { recursive: true })
  .filter((name) => name.endsWith('.c'))
  .map((name) => `${folder}/${name}`);

/** A user's build has none of these warnings, so that a newer compiler cannot stop it. */
export const STRICT_FLAGS = [
  '-std=gnu11',
  '-D_GNU_SOURCE',
  ...[
    'all',
    'extra',
    'shadow',
    'conversion',
    'no-sign-conversion',
    'missing-prototypes',
    'error',
  ].map((name) => `-W${name}`),
];
