import { boardMutants } from '../cases/mutants/boards/table.js';
import { declareMutantTests } from '../cases/mutants/declare-tests.js';

declareMutantTests(boardMutants);
