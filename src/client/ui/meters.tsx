import type { VNode } from 'preact';
import { metersOf } from '../game/state.ts';
import { Fitted } from './fitted.tsx';
import type { TableProps } from './props.ts';

const METERS = ['balance', 'bet', 'win'] as const;

export function Meters({ state, words, layout }: TableProps): VNode {
  const amounts = metersOf(state);
  return (
    <dl class="meters">
      {METERS.map((meter) => (
        <div key={meter}>
          <dt>{words.t(`term.${meter}`)}</dt>
          <dd data-meter={meter} data-amount={amounts[meter]}>
            <Fitted text={words.money(amounts[meter])} room={layout} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
