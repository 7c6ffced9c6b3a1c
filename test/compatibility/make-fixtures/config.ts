const links = {
  lobby: 'https://casino.example/lobby',
  deposit: 'https://casino.example/deposit',
  selfTest: 'https://casino.example/self-test',
  limits: 'https://casino.example/limits',
  selfExclusion: 'https://casino.example/self-exclusion',
};

/** Every field of a table, each away from its default. */
const everyField = {
  rules: { decks: 8, dealerHitsSoft17: true, doubleAfterSplit: false },
  currency: 'KWD',
  currencies: {
    EUR: { min: 200, max: 20_000 },
    KWD: { decimals: 3, min: 250, max: 150_000, chips: [5000, 250, 1000], funBalance: 300_000 },
  },
  settings: { speed: false, soundtrack: false, history: false, language: false },
  hint: true,
  periods: { idleMinutes: 600, unfinishedHours: 48 },
  termsUrl: 'https://casino.example/terms',
  jurisdiction: {
    profile: 'MT',
    minRoundSeconds: 2.5,
    fixedSpeed: true,
    netPosition: true,
    timePlayed: true,
    clock: false,
    realityCheckMinutes: 90,
    safetyLinks: true,
    rulesLanguage: 'de',
  },
  brand: {
    theme: 'ruby',
    felt: '#14527a',
    rail: '#3a2416',
    accent: '#f0c050',
    cardBack: '#202060',
    logo: 'https://casino.example/logo.svg',
    words: { en: { 'cover.title': 'Twenty-one' } },
  },
  links,
  parentOrigins: ['https://casino.example', 'https://*.casino.example:8443'],
  closed: true,
};

const periods = { idleMinutes: 1440 };

export const SERVER_CONFIG = {
  table: { periods },
  tables: {
    'every-field': everyField,
    britain: { periods, currency: 'GBP', jurisdiction: { profile: 'GB', minRoundSeconds: 0 } },
    changed: { periods, rules: { decks: 4 } },
    closing: { periods },
    // A round here is played out at once.
    instant: { periods: { ...periods, unfinishedHours: 0.0001 } },
    // A round here is overdue, and a session over, within the hour for which the servers are down.
    brief: { periods: { idleMinutes: 20, unfinishedHours: 0.25 } },
  },
  defaultTable: 'britain',
  preview: true,
  limits: {
    windowSeconds: 5,
    requestsPerToken: 2000,
    requestsPerAddress: 20_000,
    bodyBytes: 1024,
    walletTimeoutMs: 30_000,
    databaseConnections: 4,
    keepDays: 90,
  },
  trustedProxies: ['10.0.0.0/8', '::1'],
  hub88: {
    publicUrl: 'https://api.games.example',
    pageUrl: 'https://games.example/blackjack/',
    operators: { 7: 'main', 8: 'every-field' },
    listing: { name: 'Twenty-one', blocked_countries: ['US'] },
  },
};

export const PAGE_CONFIGS = {
  page: {
    table: everyField,
    tables: Object.fromEntries(['GB', 'SE', 'MT', 'RO'].map((name) => [name, { jurisdiction: name, links }])),
    preview: true,
    apiUrl: 'https://api.games.example',
    languages: ['de'],
  },
  empty: {},
};
