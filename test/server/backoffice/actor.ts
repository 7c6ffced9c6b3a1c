export const STAFF = { name: 'irina', via: 'command' };
