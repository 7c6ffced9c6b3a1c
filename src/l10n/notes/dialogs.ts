import { group, type Notes } from './note.ts';

export const DIALOG_NOTES: Notes = {
  ...group(
    'settings.speed',
    { note: 'One of four choices under Speed:', limit: 12 },
    {
      relaxed: 'the slowest.',
      normal: 'the usual one.',
      fast: 'quicker than usual.',
      turbo: 'the quickest.',
    },
  ),
  ...group(
    'settings.soundtrack',
    { note: 'One of four choices under Soundtrack:', limit: 20 },
    {
      none: 'no music.',
      lounge: 'the title of a late-night lounge piece. Translate it freely.',
      bossa: 'the title of a bossa nova. Translate it freely.',
      waltz: 'the title of a quiet waltz. Translate it freely.',
    },
  ),
  ...group(
    'settings',
    { note: 'In the settings.' },
    {
      language: { note: 'The label of the list of languages.', limit: 12 },
      languageFailed: 'Shown under that list when the chosen language could not be fetched.',
      musicVolume: 'A slider’s label.',
      effectsVolume: 'The label of the slider for the sounds of cards and chips.',
      shortcuts: 'The switch for playing by single keys.',
      seedWords: 'The label of a field whose text is mixed into the shuffle of the cards.',
      seedWordsNote: 'Small print under that field. A seed is a random value that a shuffle starts from.',
    },
  ),
  ...group(
    'history',
    { note: 'In the game history.' },
    {
      loading: 'Shown while the list loads.',
      empty: 'Shown in place of the list.',
      newer: { note: 'The button to the page of later rounds.', limit: 14 },
      older: { note: 'The button to the page of earlier rounds.', limit: 14 },
      summary: 'A round’s line in the list: all that was bet, and all that came back.',
      result: 'One hand’s money. {{what}} is an outcome, or term.insurance.',
      playedOut: 'The server ended a round that had waited too long.',
      bets: 'A row’s label: the bets before any double or split.',
      choices: 'A row’s label: the moves that the player made.',
      choice: 'One move, by its button’s word.',
      noChoices: 'Stands beside history.choices when the player made no move.',
      balanceBefore: 'A row’s label: the balance before the round.',
      balanceAfter: 'A row’s label: the balance after the round.',
      id: 'A row’s label: the round’s reference, for support.',
      commitment: 'A row’s label: the hash of the server’s secret, shown before the bet.',
      serverSeed: 'A row’s label: the server’s random value, shown after the round.',
      clientSeed: 'A row’s label: the random value from the player’s device.',
      playBack: { note: 'The button that shows the round again on the table. It places no bet.', limit: 16 },
      save: { note: 'The button that downloads the round as a file.', limit: 16 },
    },
  ),
  ...group(
    'history.check',
    { note: 'A badge on a round in the history.', limit: 18 },
    {
      passed: 'Its shuffle was checked in full.',
      unseen: 'Its data agree with each other, but could not be checked in full. Weaker than "Verified".',
      failed: 'Its shuffle or its payout is wrong.',
    },
  ),
  ...group(
    'history.finding',
    { note: 'Explains the badge of a round in the history:' },
    {
      passed: 'history.check.passed.',
      unseen: 'history.check.unseen.',
      failed:
        'history.check.failed. It is also the text of a warning. The regulator is the gambling authority.',
    },
  ),
  'history.alarm': {
    note: 'The title of the warning that a round’s shuffle or payout was wrong.',
    limit: 40,
  },
  'history.playing': { note: 'A plaque on the table while a past round is shown again.', limit: 32 },
  'history.back': { note: 'The word under the button that ends that playback.', limit: 16 },
};
