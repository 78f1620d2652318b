// The passes that cvise runs, in its format for a pass group. Its default group spends most of a
// short reduction on C++ passes and on runs of up to 16 tokens, which seldom remove anything.
import type { Language } from '../../model/text/language.ts';

interface CvisePass {
  pass: string;
  arg?: string;
}

/** cvise repeats `main` for as long as that makes the file smaller. */
export type PassGroup = Record<'first' | 'main' | 'last', CvisePass[]>;

const each = (pass: string, args: string): CvisePass[] =>
  args.split(/\s+/).map((arg) => ({ pass, arg }));

const plain = (names: string): CvisePass[] => names.split(' ').map((pass) => ({ pass }));

const UNUSED = each('clangbinarysearch', 'remove-unused-function remove-unused-var');

const CPP = each(
  'clang',
  `remove-namespace remove-base-class remove-ctor-initializer remove-try-catch
   instantiate-template-param reduce-class-template-param class-template-to-class
   template-arg-to-int replace-derived-class simplify-nested-class class-to-struct`,
);

/** Statements go first, since a definition can be removed only after its last use. */
const DELETIONS = [
  ...plain('unifdef'),
  ...each('lines', '1'),
  ...UNUSED,
  ...each('lines', '0'),
  ...each('clex', 'define'),
];

/** These try few candidates. Some make the file longer, but open the way for the ones after them. */
const restructurings = (language: Language): CvisePass[] => [
  ...(language === 'c++' ? CPP : []),
  ...each('ternary', 'b c'),
  ...each(
    'clang',
    `callexpr-to-value replace-callexpr simplify-if local-to-global param-to-local
     remove-nested-function simple-inliner copy-propagation reduce-pointer-level remove-addr-taken
     replace-array-index-var aggregate-to-scalar`,
  ),
  ...each('lines', '10'),
  ...UNUSED,
  ...each('clang', 'remove-unused-field'),
  ...each('balanced', 'curly-only'),
  ...each('lines', '0'),
];

/** These try a candidate or more for every token, which is affordable only once the file is small. */
const TRIMMINGS = [
  ...plain('includes unifdef'),
  ...each('clex', 'define'),
  ...each(
    'clang',
    `replace-simple-typedef return-void simplify-callexpr param-to-global reduce-array-dim
     reduce-array-size remove-array remove-pointer simplify-comma-expr simplify-struct
     move-definition-to-declaration`,
  ),
  ...each('balanced', 'curly2 curly-inside parens-to-zero parens parens-inside parens-only square'),
  ...each('clex', 'rm-toks-1 rm-toks-2 rm-toks-3 rm-toks-4'),
  ...each('lines', '1'),
];

/** cvise is run with each of these groups in turn, and with the first once more if that may help. */
export const passGroupsFor = (
  language: Language,
): Record<'deleting' | 'restructuring' | 'trimming', PassGroup> => ({
  deleting: { first: DELETIONS, main: [], last: [] },
  restructuring: { first: [], main: restructurings(language), last: [] },
  trimming: {
    // A parameter with the name of its argument keeps a function from being inlined.
    first: each('clang', 'rename-param'),
    main: [...TRIMMINGS, ...restructurings(language)],
    last: [
      ...each('clang', 'combine-global-var combine-local-var simplify-struct-union-decl'),
      ...each('clex', 'delete-string'),
    ],
  },
});
