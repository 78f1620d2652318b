// The entry of the bundle that tinypool runs. Its tasks go by these names.
export { walkCopy, walkCore } from './tasks.ts';
