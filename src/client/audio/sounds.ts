export const EFFECTS = ['slide', 'turn', 'chip', 'chips', 'shuffle', 'offer', 'push', 'win'] as const;
export type Effect = (typeof EFFECTS)[number];

export const MUSIC_TRACKS = ['lounge', 'bossa', 'waltz'] as const;
export type MusicTrack = (typeof MUSIC_TRACKS)[number];
