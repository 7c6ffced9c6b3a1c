import type { ComponentChildren, RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { smallestBet } from '../../config/currency.ts';
import type { ErrorCode } from '../../protocol/errors.ts';
import { DEFAULT_BREAK_MINUTES, MAX_LIMIT_MINUTES } from '../../protocol/session-limits.ts';
import type { LimitKind } from '../game/session-limits.ts';
import { periodText } from '../i18n/phrases.ts';
import type { Translator } from '../i18n/translator.ts';
import { plainAmount, readAmount, readWholeNumber } from '../i18n/typed-amount.ts';
import type { TableProps } from './props.ts';

export type TypedLimits = Record<LimitKind, string>;

interface LimitsFormProps extends TableProps {
  /** What has been typed. It outlasts the form, for a player who goes to read the rules. */
  readonly draft: { current: TypedLimits };
}

/**
 * Nothing is filled in or suggested. It is no `<form>`, because a sandboxed frame drops the event that
 * submits one.
 */
export function LimitsForm({ state: { table }, game, translator, draft }: LimitsFormProps): VNode {
  const { t, money, locale } = translator;
  const { code, decimals } = table.currency;
  const { sessionBreakMinutes = DEFAULT_BREAK_MINUTES } = table.jurisdiction;
  const [typed, setTyped] = useState(draft.current);
  const [tried, setTried] = useState(false);
  const [outcome, setOutcome] = useState<'waiting' | ErrorCode | undefined>(undefined);
  const form = useRef<HTMLDivElement>(null);
  useRoomAboveKeyboard(form);

  const least = smallestBet(table.chips, table.limits.min);
  const count = readWholeNumber(typed.time) ?? 0;
  const minutes = count >= 1 && count <= MAX_LIMIT_MINUTES ? count : undefined;
  const read = readAmount(typed.loss, locale, decimals);
  const loss = 'amount' in read && read.amount >= least ? read.amount : undefined;
  const readings = 'readings' in read ? read.readings : [];

  function type(kind: LimitKind, text: string): void {
    setTyped((draft.current = { ...draft.current, [kind]: text }));
  }
  function focus(selector: string): void {
    form.current?.querySelector<HTMLElement>(selector)?.focus();
  }
  function choose(amount: number): void {
    type('loss', plainAmount(amount, locale, decimals));
    focus('[data-action="set-limits"]');
  }
  function submit(): void {
    if (outcome === 'waiting') return;
    setTried(true);
    if (minutes === undefined) focus('[name="time"]');
    else if (loss === undefined) focus('[name="loss"]');
    else {
      setOutcome('waiting');
      void game.session.setLimits({ minutes, loss }).then(setOutcome);
    }
  }

  return (
    <div class="limits-form" ref={form}>
      <p>{t('limits.intro')}</p>
      <Field
        name="time"
        label={`${t('limits.time')} (${minutesWord(translator)})`}
        value={typed.time}
        understood={minutes === undefined ? undefined : minutesText(translator, minutes)}
        fault={tried && t('limits.timeFault', { max: MAX_LIMIT_MINUTES })}
        onInput={type}
        onEnter={() => focus('[name="loss"]')}
      />
      <Field
        name="loss"
        label={`${t('limits.loss')} (${code})`}
        value={typed.loss}
        understood={loss === undefined ? undefined : money(loss)}
        fault={
          readings.length > 0 ? t('limits.which') : tried && t('limits.lossFault', { min: money(least) })
        }
        onInput={type}
        onEnter={submit}
      >
        <div class="buttons">
          {readings.map((amount) => (
            <button
              key={amount}
              type="button"
              class="plain"
              data-reading={amount}
              onClick={() => choose(amount)}
            >
              <bdi>{money(amount)}</bdi>
            </button>
          ))}
        </div>
      </Field>
      <small>
        {t('limits.lastRound')}{' '}
        {t('rules.limits.lapse', { period: periodText(translator, sessionBreakMinutes, 'minute') })}
      </small>
      {outcome && outcome !== 'waiting' && (
        <p class="fault" role="alert">
          {t(`refusal.${outcome}`)}
        </p>
      )}
      <button
        type="button"
        class="plain"
        data-action="set-limits"
        aria-disabled={outcome === 'waiting'}
        onClick={submit}
      >
        {t('limits.set')}
      </button>
    </div>
  );
}

interface FieldProps {
  readonly name: LimitKind;
  readonly label: string;
  readonly value: string;
  /** The value in words, if it is valid. */
  readonly understood: string | undefined;
  /** What to say if it is not. */
  readonly fault: string | false;
  readonly onInput: (name: LimitKind, text: string) => void;
  readonly onEnter: () => void;
  readonly children?: ComponentChildren;
}

/** Text and not a number field, which would read the separators by the browser's language. */
function Field({ name, label, value, understood, fault, onInput, onEnter, children }: FieldProps): VNode {
  const faulty = understood === undefined && fault !== false;
  return (
    <div class="field">
      <label for={`limit-${name}`}>{label}</label>
      <input
        id={`limit-${name}`}
        name={name}
        type="text"
        inputMode={name === 'time' ? 'numeric' : 'decimal'}
        enterKeyHint={name === 'time' ? 'next' : 'done'}
        autocomplete="off"
        dir="ltr"
        required
        aria-invalid={faulty}
        aria-describedby={`limit-${name}-note`}
        value={value}
        onInput={({ currentTarget }) => onInput(name, currentTarget.value)}
        onKeyDown={({ key, repeat, isComposing }) => key === 'Enter' && !repeat && !isComposing && onEnter()}
      />
      <p id={`limit-${name}-note`} class={faulty ? 'fault' : undefined} aria-live="polite">
        <bdi>{understood ?? (fault || '')}</bdi>
      </p>
      {children}
    </div>
  );
}

/** In hours too, so that a digit too many is noticed. */
function minutesText(translator: Translator, minutes: number): string {
  const counts = { hour: Math.floor(minutes / 60), minute: minutes % 60 };
  const units = (['hour', 'minute'] as const).filter((unit) => counts[unit] > 0);
  const parts = units.map((unit) => periodText(translator, counts[unit], unit));
  return new Intl.ListFormat(translator.language, { type: 'unit' }).format(parts);
}

function minutesWord({ language }: Translator): string {
  const format = new Intl.NumberFormat(language, { style: 'unit', unit: 'minute', unitDisplay: 'long' });
  return format.formatToParts(10).find(({ type }) => type === 'unit')?.value ?? '';
}

/** A phone's keyboard covers the page without making it shorter, so the dialog must make itself shorter. */
function useRoomAboveKeyboard(form: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const viewport = window.visualViewport;
    const dialog = form.current?.closest('dialog');
    if (!viewport || !dialog) return undefined;
    const stop = new AbortController();
    const fit = (): void => {
      // A pinch makes the viewport smaller too, and must only magnify.
      const covered = viewport.scale < 1.01 && viewport.height < document.documentElement.clientHeight - 1;
      dialog.style.maxHeight = covered ? `${viewport.height - 16}px` : '';
      dialog.style.marginTop = covered ? `${viewport.offsetTop + 8}px` : '';
    };
    const keepFieldInView = (): void =>
      document.activeElement?.closest('.field')?.scrollIntoView({ block: 'nearest' });
    for (const event of ['scroll', 'resize']) viewport.addEventListener(event, fit, { signal: stop.signal });
    viewport.addEventListener('resize', keepFieldInView, { signal: stop.signal });
    form.current?.addEventListener('input', () => setTimeout(keepFieldInView), { signal: stop.signal });
    return () => stop.abort();
  }, []);
}
