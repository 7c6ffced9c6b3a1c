import * as v from 'valibot';
import { hex32, ReplySchema, SessionSchema } from './replies.ts';

// Replies as a server gives them: only play money may go without a commitment.
export const ServedSessionSchema = v.object({ ...SessionSchema.entries, commitment: hex32 });
export const ServedReplySchema = v.object({ ...ReplySchema.entries, commitment: hex32 });

export type ServedSession = v.InferOutput<typeof ServedSessionSchema>;
export type ServedReply = v.InferOutput<typeof ServedReplySchema>;
