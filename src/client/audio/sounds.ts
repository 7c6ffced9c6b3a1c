/** These are notes, so they are always played at their own pitch. */
export const CHIMES = ['offer', 'push', 'win', 'blackjack', 'top-line', 'dealer-bust'] as const;
export const EFFECTS = ['slide', 'turn', 'chip', 'chips', 'shuffle', ...CHIMES] as const;
export type Effect = (typeof EFFECTS)[number];

export const MUSIC_TRACKS = ['lounge', 'bossa', 'waltz'] as const;
export type MusicTrack = (typeof MUSIC_TRACKS)[number];
