// What junit-report-builder uses of lodash and make-dir. Loading them whole takes longer than a case.
import forEach from 'lodash/forEach.js';
import isDate from 'lodash/isDate.js';
import { mkdirSync } from 'node:fs';

export default { forEach, isDate, sync: (folder) => mkdirSync(folder, { recursive: true }) };
