import path from 'node:path';
import { writeAtomically } from '../../host/files/files.ts';
import type { Profile } from '../../model/profile.ts';
import { foldedStacks } from './folded.ts';
import { profileHtml } from './page.ts';

const PROFILE_FILES: Record<string, (profile: Profile) => string> = {
  'profile.html': profileHtml,
  'profile.folded': foldedStacks,
  'profile.json': (profile) => `${JSON.stringify(profile)}\n`,
};

/** Writes the profile to `out` in every format, and returns the paths of the files. */
export function writeProfile(out: string, profile: Profile): string[] {
  return Object.entries(PROFILE_FILES).map(([name, render]) => {
    const file = path.join(out, name);
    writeAtomically(file, render(profile), 'Choose another results folder with --out.');
    return file;
  });
}
