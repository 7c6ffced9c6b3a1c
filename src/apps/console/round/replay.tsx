import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { cardName } from '../../../client/i18n/phrases.ts';
import { at } from '../../../engine/errors.ts';
import { total } from '../../../engine/hand.ts';
import type { Rules } from '../../../engine/rules.ts';
import { cost, offerFor } from '../../../engine/stakes.ts';
import type { RoundView } from '../../../engine/view.ts';
import type { RoundReport } from '../../../server/console/api.ts';
import { Panel } from '../components.tsx';
import { english, money } from '../format.ts';
import { Felt, handName, totalText } from './felt.tsx';

interface Step {
  readonly title: string;
  readonly detail: string;
  readonly view: RoundView;
}

function stepsOf(round: RoundReport, rules: Rules): Step[] {
  return round.steps.map(({ choice, hand, view }, index) => {
    const before = round.steps[index - 1]?.view;
    if (choice === 'deal' || hand === null || !before)
      return { title: 'Deal', detail: `${money(view.staked, round)} staked`, view };

    const held = at(before.hands, hand);
    const { cards } = at(view.hands, hand);
    const drawn = choice === 'hit' || choice === 'double' ? cards[held.cards.length] : undefined;
    const price = cost(before, choice);
    const details = [
      handName(rules, before, hand),
      drawn && `drew the ${cardName(english, drawn)}, for ${total(cards)}`,
      price > 0 && `${money(price, round)} more`,
    ];
    const offer = offerFor(held).replace('-', ' ');
    const title =
      before.phase === 'offer'
        ? `${choice.startsWith('accept') ? 'Took' : 'Declined'} ${choice.endsWith('-all') ? 'the remaining offers' : offer}`
        : `${english.t(`action.${choice}`)} on ${totalText(held.cards)}`;
    return { title, detail: details.filter(Boolean).join(' · '), view };
  });
}

interface ReplayProps {
  readonly round: RoundReport;
  readonly rules: Rules;
  readonly view: RoundView;
}

/** The table as the player last saw it, and after any of their choices. */
export function Replay({ round, rules, view }: ReplayProps): VNode {
  const steps = stepsOf(round, rules);
  if (round.state === 'void') steps.push({ title: 'Void', detail: 'Ended with no result', view });
  const [chosen, setChosen] = useState<number>();
  const current = chosen ?? steps.length - 1;
  const wasPlayedOut = round.endedBy === 'timeout' || round.endedBy === 'staff';
  return (
    <div class="replay">
      <Felt round={round} rules={rules} view={steps[current]?.view ?? view} />
      <Panel
        title="Each choice"
        note={
          wasPlayedOut
            ? 'The round was played out, so the last choices are not the player’s.'
            : 'Pick one to see the table after it.'
        }
      >
        <ol class="steps">
          {steps.map(({ title, detail }, index) => (
            <li key={index}>
              <button aria-current={index === current && 'step'} onClick={() => setChosen(index)}>
                <strong>{title}</strong> <span>{detail}</span>
              </button>
            </li>
          ))}
        </ol>
        <p class="step-detail hint">{steps[current]?.detail}</p>
      </Panel>
    </div>
  );
}
