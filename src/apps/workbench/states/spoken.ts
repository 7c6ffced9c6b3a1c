// What a screen reader says, which the table never shows.
import { applyEvent, NOTHING_DEALT } from '../../../client/game/shown-round.ts';
import { cardName } from '../../../client/i18n/phrases.ts';
import { describeEvent } from '../../../client/ui/screen-reader.ts';
import type { Title } from '../../../config/titles.ts';
import { DECK } from '../../../engine/cards.ts';
import { replay } from '../../../engine/record.ts';
import { previewState, type PreviewState, type Script } from './builders.ts';
import { fullSlip } from './table.ts';

function spokenRound(id: string, title: string, game: Title, script: Script): PreviewState {
  return previewState(`spoken-${id}`, title, ({ on }) => {
    const record = on(game).record(script);
    const step = replay(record);
    if ('error' in step) throw new Error(step.error.message);
    return {
      spoken(translator) {
        let round = NOTHING_DEALT;
        return step.events.flatMap((event) => {
          round = applyEvent(round, event);
          return describeEvent(translator, record.rules, event, { slip: [], rail: null, round });
        });
      },
    };
  });
}

export const SPOKEN = [
  previewState('spoken-bets', 'Betting, and the cards’ names', ({ on }) => {
    const examples = on('multihand');
    const view = { slip: fullSlip(examples), rail: null, round: null };
    return {
      spoken: (translator) => [
        ...(['bets-changed', 'bets-cleared', 'table-cleared'] as const).flatMap((type) =>
          describeEvent(translator, examples.table().rules, { type }, view),
        ),
        ...DECK.map((card) => cardName(translator, card)),
      ],
    };
  }),
  spokenRound('insured', 'Insurance that pays', 'side-bets', {
    boxes: ['AS KD accept', '7D 7C accept', '8C TH decline'],
    dealer: 'AH KS',
  }),
  spokenRound('split', 'Splits and a double', 'atlantic-city', {
    boxes: ['8S 8D accept split 8H TC split 8C 9S split 3D 2H double 9C hit KH hit 9H stand stand'],
    dealer: 'AH 7C',
  }),
  spokenRound('peek', 'A plain round', 'classic', { boxes: ['AS 6D stand'], dealer: 'KH 9C' }),
];
