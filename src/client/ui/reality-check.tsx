import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ExitLinks } from '../host/exit-links.ts';
import { periodText } from '../i18n/phrases.ts';
import type { TableProps } from './props.ts';

interface RealityCheckProps extends TableProps {
  readonly exitLinks: ExitLinks;
  readonly onLeft: () => void;
  readonly historyButton: VNode | undefined;
}

/** Leaving and going on look alike: nothing here may urge the player either way. */
export function RealityCheck({
  state: { sitting },
  game,
  translator,
  exitLinks,
  onLeft,
  historyButton,
}: RealityCheckProps): VNode {
  const { t } = translator;
  const [left, setLeft] = useState(false);
  if (left) return <p role="status">{t('reality.left')}</p>;

  function leave(): void {
    exitLinks.follow('exit');
    if (exitLinks.available.includes('exit')) return;
    setLeft(true);
    onLeft();
  }
  const seconds = Math.floor((Date.now() - sitting.beganAt) / 1000);
  const played =
    seconds < 60
      ? periodText(translator, seconds, 'second')
      : periodText(translator, Math.floor(seconds / 60), 'minute');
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
            <bdi>{translator.gain(sitting.net)}</bdi>
          </dd>
        </div>
      </dl>
      {historyButton}
      <div class="buttons">
        <button type="button" class="plain" data-action="leave" onClick={leave}>
          {t('term.exit')}
        </button>
        <button
          type="button"
          class="plain"
          data-action="continue"
          onClick={() => game.acknowledgeRealityCheck()}
        >
          {t('reality.continue')}
        </button>
      </div>
    </>
  );
}
