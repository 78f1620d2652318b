/** The language names of the compiler's `-x` flag, plus `linkable` for objects and archives. */
export type Language = 'c' | 'c++' | 'assembler-with-cpp' | 'assembler' | 'linkable';

const LANGUAGES: Record<string, Language> = {
  c: 'c',
  cc: 'c++',
  cpp: 'c++',
  cxx: 'c++',
  S: 'assembler-with-cpp',
  s: 'assembler',
  o: 'linkable',
  a: 'linkable',
};

const extensionOf = (file: string): string => /\.(\w{1,3})$/.exec(file)?.[1] ?? '';

/** Goes by the extension, ignoring letter case except between `.S` and `.s`. `NAME.C` is C. */
export function languageOf(file: string): Language | undefined {
  const extension = extensionOf(file);
  return LANGUAGES[extension] ?? LANGUAGES[extension.toLowerCase()];
}

/** Whether a compiler would infer the same language from the extension as `languageOf` does. */
export const hasUsualExtension = (file: string): boolean => extensionOf(file) in LANGUAGES;

export const canBeCase = (file: string): boolean => ['c', 'c++'].includes(languageOf(file) ?? '');

/** Whether the file is C, C++ or assembly. Assembly is a case only where it is named or globbed. */
export const isCompiled = (file: string): boolean =>
  (languageOf(file) ?? 'linkable') !== 'linkable';

/** Whether the file is named like `NAME.peer.c`, which `--peer-cc` compiles. */
export const isPeerFile = (file: string): boolean => isCompiled(file) && /\.peer\.\w+$/i.test(file);

export const isArchive = (file: string): boolean => extensionOf(file).toLowerCase() === 'a';

export const withoutExtension = (file: string): string => file.replace(/\.\w+$/, '');

export const isSourceCode = (file: string): boolean =>
  /\.(?:[ch](?:pp|xx|\+\+)?|cc|hh|s|asm|inc|inl)$/i.test(file);
