// Stands in for lodash and make-dir in the bundle, with only what junit-report-builder uses.
// Loading the whole libraries takes longer than running a case.
import forEach from 'lodash/forEach.js';
import isDate from 'lodash/isDate.js';
import { mkdirSync } from 'node:fs';

export default { forEach, isDate, sync: (folder) => mkdirSync(folder, { recursive: true }) };
