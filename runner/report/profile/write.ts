import path from 'node:path';
import { readText, writeAtomically } from '../../host/files/files.ts';
import { unlessThrown } from '../../model/errors.ts';
import type { Profile } from '../../model/profile.ts';
import { pageTitled, refuseUsersFiles, type Recognizer } from '../folder/own-files.ts';
import { profileHtml } from './page.ts';
import { foldedStacks } from './totals.ts';

const PROFILE_FILES: Record<string, (profile: Profile) => string> = {
  'profile.html': profileHtml,
  'profile.folded': foldedStacks,
  'profile.json': (profile) => `${JSON.stringify(profile)}\n`,
};

/** Many tools write folded stacks. kit-rt's own are those of the `profile.json` beside them. */
function isFoldedFromProfile(file: string): boolean {
  const read = (): Profile => JSON.parse(readText(file.replace(/folded$/, 'json'))) as Profile;
  return unlessThrown(() => readText(file) === foldedStacks(read())) ?? false;
}

const RECOGNIZERS: Record<string, Recognizer> = {
  'profile.html': pageTitled('Profile of '),
  'profile.folded': (_, file) => isFoldedFromProfile(file),
  'profile.json': (opening) => /^\{\s*"version": ?\d+,\s*"case": ?".*",\s*"tuple":/.test(opening),
};

export const refuseUsersProfile = (out: string): void => refuseUsersFiles(out, RECOGNIZERS);

/** Writes the profile to `out` in every format, and returns the paths of the files. */
export function writeProfile(out: string, profile: Profile): string[] {
  refuseUsersProfile(out);
  return Object.entries(PROFILE_FILES).map(([name, render]) => {
    const file = path.join(out, name);
    writeAtomically(file, render(profile), 'Choose another results folder with --out.');
    return file;
  });
}
