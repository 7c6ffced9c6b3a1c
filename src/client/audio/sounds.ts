export const EFFECTS = ['slide', 'turn', 'chip', 'chips', 'shuffle', 'offer', 'push', 'win'] as const;
export type Effect = (typeof EFFECTS)[number];

export const PIECES = ['lounge', 'bossa', 'waltz'] as const;
export type Piece = (typeof PIECES)[number];
