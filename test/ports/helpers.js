import path from 'node:path';
import { project, repoRoot } from '../helpers/project.js';

export const PORTS = ['armel', 'ppc', 'sparc64'];
export const MUSL = ['aa64', 'arm', 'ppc64le', 'rv64', 's390x', 'x64', 'x86'].map(
  (name) => `${name}-musl`,
);

/** A project that finds the musl that scripts/test-ports.sh has fetched. */
export function portProject(t, files) {
  const p = project(t, files);
  p.env.XDG_DATA_HOME = path.join(repoRoot, 'node_modules/.cache/musl');
  return p;
}

export const verdictOf = ({ status, message }) => [status, message].filter(Boolean).join(': ');
