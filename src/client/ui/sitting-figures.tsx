import type { VNode } from 'preact';
import { periodText } from '../i18n/phrases.ts';
import type { TableProps } from './props.ts';

interface RowProps {
  readonly name: string;
  readonly label: string;
  readonly amount?: number;
  readonly text: string;
  readonly note?: string;
}

/** One line of a list of class `figures`. */
export function FigureRow({ name, label, amount, text, note }: RowProps): VNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd data-sitting={name} data-amount={amount}>
        <bdi>{text}</bdi>
        {note && <small>{note}</small>}
      </dd>
    </div>
  );
}

/** What a reality check reports. */
export function TimeAndNet({ state: { sitting }, translator }: TableProps): VNode {
  const { t, gain } = translator;
  const seconds = Math.floor((Date.now() - sitting.beganAt) / 1000);
  const played =
    seconds < 60
      ? periodText(translator, seconds, 'second')
      : periodText(translator, Math.floor(seconds / 60), 'minute');
  return (
    <>
      <FigureRow name="played" label={t('reality.played')} text={played} />
      <FigureRow name="net" label={t('reality.net')} amount={sitting.net} text={gain(sitting.net)} />
    </>
  );
}
