export { mount, type EmbeddedGame, type MountOptions } from './mount.ts';
export type { EventName, GameEvent } from '../protocol/host.ts';
