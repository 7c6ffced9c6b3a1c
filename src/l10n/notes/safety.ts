import { group, type Notes } from './note.ts';

const NET = 'All that was returned in this sitting less all that was staked, with its sign.';

export const SAFETY_NOTES: Notes = {
  ...group(
    'sitting',
    { note: 'One of three figures on a thin strip at the edge of the table.', limit: 26 },
    {
      clock: 'The time of day.',
      played: 'How long the player has been playing.',
      net: { note: NET, samples: { amount: '-€12.50' } },
    },
  ),
  'safety.title': { note: 'The name, for screen readers, of the links to responsible-gambling tools.' },
  ...group(
    'safety',
    { note: 'One of three links on a thin strip. Use the regulator’s word for', limit: 18 },
    {
      selfTest: 'a questionnaire about one’s own gambling.',
      limits: 'the player’s own limits on deposits, losses and time.',
      selfExclusion: 'barring oneself from gambling.',
    },
  ),
  ...group(
    'reality',
    { note: 'In the reminder that stops play at set intervals. Keep it neutral.' },
    {
      title: { note: 'Its title, as the market’s regulator says it.', limit: 28 },
      played: 'The label of how long the player has been playing.',
      net: `A label. ${NET}`,
      continue: {
        note: 'The button that goes back to the table. It must not urge the player on.',
        limit: 16,
      },
      left: 'Shown once the player has chosen to leave, where there is no casino page to go to.',
    },
  ),
};
