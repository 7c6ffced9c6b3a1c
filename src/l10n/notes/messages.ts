import { group, type Notes } from './note.ts';

export const MESSAGE_NOTES: Notes = {
  ...group(
    'cover',
    { note: 'On the loading screen.' },
    {
      title: { note: 'The game’s name.', limit: 16 },
      loading: 'Shown while the game loads: the casino table is being made ready.',
      retry: { note: 'The button after a failure, here and in the history.', limit: 20 },
    },
  ),
  ...group(
    'cover',
    { note: 'An error that takes the place of the table.' },
    {
      load: 'A file of the game could not be fetched.',
      config: 'The operator’s configuration is wrong.',
      address: 'A parameter in the game’s address is wrong.',
      crash: 'The game itself failed.',
      server: 'The server’s answer made no sense.',
      unauthorized: 'The casino’s sign-in was refused.',
      expired: 'The player was idle too long.',
      origin: 'The page that embeds the game is not one that the operator allows.',
    },
  ),
  ...group(
    'notice',
    { note: 'A brief message over the table.', limit: 120 },
    {
      overMax: 'A chip was refused, since the box would pass the table’s limit.',
      overBalance: 'A chip was refused for lack of money.',
      noBet: 'Deal was pressed with nothing on the table.',
      underMin: 'Deal was pressed with too little on one box, whose name starts with a capital.',
      cannotAfford: 'A double, a split, insurance or a repeated bet costs more than the balance.',
      hint: 'Names the best move by its button’s word. An amount shows on each button.',
      noHint: 'The hint’s code could not be fetched.',
      reconnecting: 'Stays while the server cannot be reached.',
      resumed: 'The game opened on a round that was left unfinished.',
      'caught-up': 'The same round moved on in another tab or on another device.',
      'ended-elsewhere': 'The round on the screen was finished somewhere else.',
      'new-table': 'The operator changed the table during the session.',
      void: 'The round was cancelled. Also shown in the history.',
      paused: 'The casino’s page has paused the game.',
      closed: 'The operator has closed the table. An open round can still be finished.',
    },
  ),
  ...group(
    'refusal',
    { note: 'A brief message when the server refuses a request.', limit: 120 },
    {
      'rate-limited': 'Too many came in a short time.',
      unauthorized: 'The sign-in is not valid.',
      'session-expired': 'The player was idle too long.',
      'invalid-input': 'The request was malformed.',
      'stale-revision': 'The round had moved on, perhaps in another window.',
      'illegal-action': 'The rules do not allow the move.',
      'outside-limits': 'Write MIN and MAX as in felt.min and felt.max.',
      'too-soon': 'The least time between rounds has not passed.',
      'insufficient-funds': 'The balance is too low. Do not suggest a deposit.',
      unavailable: 'The server or the network is down.',
    },
  ),
};
