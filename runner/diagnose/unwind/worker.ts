// The entry of the bundle that tinypool runs. Its tasks go by these names.
export { prepare, walkCopy, walkCore } from './tasks.ts';
