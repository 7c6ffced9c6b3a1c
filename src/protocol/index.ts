export { CommandSchema, type Command } from './commands.ts';
export { ConfigSchema, type Config } from './config.ts';
export { ErrorReplySchema, type ErrorCode, type ErrorReply } from './errors.ts';
export { commitmentTo, provenShoe } from './fairness.ts';
export { HistorySchema, type FinishedRound, type History } from './history.ts';
export { RecordSchema } from './record.ts';
export { ReplySchema, SessionSchema, type Proof, type Reply, type Session, type Table } from './replies.ts';
