import { group, limited, type Notes } from './note.ts';

/** For the demo lobby, which the game itself never shows. */
export const LOBBY_NOTES: Notes = {
  ...group('lobby', 'In the demo lobby, at /lobby/.', {
    name: limited(18, 'The name of the imaginary casino.'),
    heading: limited(28, 'The page’s large heading.'),
    intro: 'Under that heading. “Return” is the return to player. Do not urge anyone to play.',
    tables: 'The heading over the tiles, each of which opens a card table.',
    mode: 'Read out by screen readers before the choice between the next two.',
    fun: limited(16, 'One side of a switch: play with no account.'),
    demo: limited(
      16,
      'Its other side, and the balance’s label: worthless money in an account on the server.',
    ),
    funNote: 'Explains the first side of that switch.',
    demoNote: 'Explains its second side.',
    currency: 'Names the list of currencies.',
    limits: limited(10, 'On a tile, before the smallest and the largest bet.'),
    return: limited(14, 'On a tile, before the return to player as a percentage.'),
    closed: limited(14, 'A tag on the tile of a table that takes no new rounds.'),
    ownRules: limited(
      80,
      'On a tile, in place of the line about its game, if the operator has changed the rules.',
    ),
    returnNote: 'At the foot of the page. It starts with the word that the tiles use for the return.',
    noMoney: 'At the foot of the page.',
    integration: limited(24, 'A link to a page on which developers try out the embedding of the game.'),
    back: limited(20, 'The link that leaves a table for the lobby’s front page.'),
    cashierNote: 'In the cashier, over the amounts that can be added.',
    added: 'In the cashier, once an amount has been added.',
    expired: 'Takes the place of the game when the player was idle too long.',
    refused: 'The server refused to open a table or to add money.',
    noDemo: 'A link asked for demo money on a site that has no server.',
  }),
  ...group('lobby.about', limited(80, 'On a tile of the demo lobby: what sets this game apart.'), {
    classic: 'A box is a place to bet on.',
    'side-bets': 'Use the names that the side bets have in the game.',
    multihand: 'A box is a place to bet on.',
    european: 'A hand may be doubled only if it totals 9, 10 or 11.',
    'single-deck': 'The table has a single place to bet on.',
    'atlantic-city': 'A hand may be given up, and a pair split again until there are four hands.',
    'vegas-strip': 'A pair may be split again until there are four hands.',
    'vegas-downtown': 'The dealer draws on a 17 in which an ace counts 11.',
  }),
};
