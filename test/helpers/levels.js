import { hosted, X64 } from './cases.js';

/** A case that runs the given statements at O0, O1 and O2. */
export const byLevel = (...bodies) =>
  hosted(
    bodies.map((body, level) => `if (LEVEL == ${level}) { ${body} }`).join('\n'),
    [0, 1, 2].map((level) => `// kit[O${level}]: cflags -DLEVEL=${level}`).join('\n'),
  );
export const printing = (...words) => byLevel(...words.map((word) => `puts("${word}");`));
export const AGREE = [...X64, '--opt', '0,1,2', '--agree'];
export const statuses = ({ results }) => results.map(({ status }) => status).join(' ');
