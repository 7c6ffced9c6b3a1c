import * as v from 'valibot';
import { hex32, ReplySchema, SessionSchema } from './replies.ts';

// Replies as a server gives them: only play money may go without a commitment.
export const ServedSessionSchema = v.object({ ...SessionSchema.entries, commitment: hex32 });
export const ServedReplySchema = v.object({ ...ReplySchema.entries, commitment: hex32 });

/**
 * How much of what rounds have returned is still on its way to the player's wallet. It is a header because it
 * changes, and the body of a command's answer never does.
 */
export const PENDING_HEADER = 'pending-return';

export type ServedSession = v.InferOutput<typeof ServedSessionSchema>;
export type ServedReply = v.InferOutput<typeof ServedReplySchema>;
