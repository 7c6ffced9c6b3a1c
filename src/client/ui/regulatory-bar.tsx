import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { SAFETY_LINKS } from '../../config/brand.ts';
import type { ExitLinks } from '../host/exit-links.ts';
import { clockText, durationText } from '../i18n/phrases.ts';
import { FittedText } from './fitted-text.tsx';
import type { TableProps } from './props.ts';

/** What the jurisdiction keeps in view. */
export function RegulatoryBar({
  exitLinks,
  ...props
}: TableProps & { readonly exitLinks: ExitLinks }): VNode {
  const { state, translator, layout } = props;
  const { jurisdiction, links } = state.table;
  const { clock, timePlayed, netPosition, safetyLinks } = jurisdiction;
  return (
    <div class="strip">
      {(clock || timePlayed || netPosition) && <Figures {...props} />}
      {safetyLinks && (
        <nav aria-label={translator.t('safety.title')}>
          {SAFETY_LINKS.map((name) => {
            const url = links[name];
            return (
              url && (
                <a
                  key={name}
                  href={url}
                  target="_blank"
                  rel="noreferrer"
                  data-link={name}
                  onClick={(event) => exitLinks.onLink(event, url)}
                >
                  <FittedText text={translator.t(`safety.${name}`)} layout={layout} />
                </a>
              )
            );
          })}
        </nav>
      )}
    </div>
  );
}

function Figures({ state: { table, sitting }, translator, layout }: TableProps): VNode {
  const { clock, timePlayed, netPosition } = table.jurisdiction;
  const { t } = translator;
  const now = useNow(clock || timePlayed);
  const figure = (name: string, text: string, amount?: number): VNode => (
    <p data-figure={name} data-amount={amount}>
      <FittedText text={text} layout={layout} />
    </p>
  );
  const played = Math.max(0, now - sitting.beganAt);
  return (
    <div>
      {clock && figure('clock', t('sitting.clock', { time: clockText(translator, now) }))}
      {timePlayed &&
        figure('time-played', t('sitting.played', { time: durationText(played) }), Math.floor(played / 1000))}
      {netPosition && figure('net', t('sitting.net', { amount: translator.gain(sitting.net) }), sitting.net)}
    </div>
  );
}

export function useNow(ticking: boolean): number {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = ticking ? setInterval(() => setTick((tick) => tick + 1), 1000) : undefined;
    return () => clearInterval(timer);
  }, [ticking]);
  return Date.now();
}
