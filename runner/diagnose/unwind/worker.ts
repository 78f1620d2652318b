// The entry point of the worker bundle. tinypool calls these exports by name.
export { prepare, walkCopy, walkCore } from './tasks.ts';
