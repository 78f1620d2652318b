// The entry point of the worker bundle. tinypool calls these exports by name.

export { findStdout, prepare, walkCopy, walkCore } from './tasks.ts';
