// The entry point of the worker bundle. `WorkerPool` calls these exports by name.
export { diffCopies } from './diagnose/diff.ts';
export { findStdout, prepare, walkCopy, walkCore, walkStackCopy } from './unwind/tasks.ts';
