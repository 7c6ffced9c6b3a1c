export { CommandSchema, type Command } from './commands.ts';
export { ConfigSchema, type Config } from '../config/page.ts';
export { ErrorReplySchema, type ErrorCode, type ErrorReply } from './errors.ts';
export { commitmentTo, provenShoe } from '../fairness/shuffle.ts';
export { HistorySchema, type FinishedRound, type History } from './history.ts';
export { RecordSchema, type Proof } from './record.ts';
export { ReplySchema, SessionSchema, type Reply, type Session } from './replies.ts';
export type { SessionLimits } from './session-limits.ts';
export type { Table } from '../config/table.ts';
