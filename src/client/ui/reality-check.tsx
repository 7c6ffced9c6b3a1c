import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Ways } from '../host/ways.ts';
import { periodText } from '../i18n/phrases.ts';
import type { TableProps } from './props.ts';

interface RealityCheckProps extends TableProps {
  readonly ways: Ways;
  readonly historyButton: VNode | undefined;
}

/** Leaving and going on look alike: nothing here may urge the player either way. */
export function RealityCheck({
  state: { sitting },
  game,
  words,
  ways,
  historyButton,
}: RealityCheckProps): VNode {
  const { t } = words;
  const [left, setLeft] = useState(false);
  if (left) return <p role="status">{t('reality.left')}</p>;

  function leave(): void {
    ways.take('exit');
    setLeft(!ways.open.includes('exit'));
  }
  const seconds = Math.floor((Date.now() - sitting.beganAt) / 1000);
  const played =
    seconds < 60
      ? periodText(words, seconds, 'second')
      : periodText(words, Math.floor(seconds / 60), 'minute');
  return (
    <>
      <dl>
        <div>
          <dt>{t('reality.played')}</dt>
          <dd>{played}</dd>
        </div>
        <div>
          <dt>{t('reality.net')}</dt>
          <dd data-amount={sitting.net}>
            <bdi>{words.gain(sitting.net)}</bdi>
          </dd>
        </div>
      </dl>
      {historyButton}
      <div class="buttons">
        <button type="button" class="plain" data-action="leave" onClick={leave}>
          {t('term.exit')}
        </button>
        <button type="button" class="plain" data-action="continue" onClick={() => game.passRealityCheck()}>
          {t('reality.continue')}
        </button>
      </div>
    </>
  );
}
