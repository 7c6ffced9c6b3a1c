// The table at one step of a round. Its cards and colours are the game's own.
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { boxName, cardName, dealerRule, oddsText, sideBetOutcomeText } from '../../../client/i18n/phrases.ts';
import { backPicture, facePicture } from '../../../client/scene/art/cards.ts';
import { sansFont } from '../../../client/scene/art/text.ts';
import { GOLD, paletteFor, type Palette } from '../../../client/scene/palette.ts';
import type { Card } from '../../../engine/cards.ts';
import { at } from '../../../engine/errors.ts';
import { scoreOf } from '../../../engine/hand.ts';
import { blackjackOdds, type Rules } from '../../../engine/rules.ts';
import type { RoundView } from '../../../engine/view.ts';
import type { RoundReport } from '../../../server/console/api.ts';
import { english, gameName, money, titleOf } from '../format.ts';

/** In the canvas's own pixels: sharp on a phone at the size that the styles give it. */
const CARD_WIDTH = 200;

const FIGURES = import.meta.glob<string>('../../../../.generated/courts/*.svg', {
  query: '?url',
  import: 'default',
  eager: true,
});

async function figureOf(card: Card): Promise<HTMLImageElement | undefined> {
  const src = Object.entries(FIGURES).find(([path]) => path.endsWith(`/${card}.svg`))?.[1];
  if (!src) return undefined;
  const image = Object.assign(new Image(), { src });
  await image.decode();
  return image;
}

function PlayingCard({ card, palette }: { readonly card: Card | null; readonly palette: Palette }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const back = backPicture(CARD_WIDTH, 0, palette);
  useEffect(() => {
    // A card reads well without its font or its figure.
    void Promise.allSettled([card && figureOf(card), document.fonts.load(sansFont(700, 16), 'A')]).then(
      ([figure]) => {
        const ctx = canvas.current?.getContext('2d');
        if (!ctx) return;
        const image = figure.status === 'fulfilled' ? figure.value : undefined;
        ctx.setTransform(1, 0, 0, 1, back.width / 2, back.height / 2);
        (card ? facePicture(card, CARD_WIDTH, image ?? undefined) : back).paint(ctx);
      },
    );
  }, []);
  const name = card ? cardName(english, card) : 'face-down card';
  return (
    <canvas
      ref={canvas}
      width={Math.ceil(back.width)}
      height={Math.ceil(back.height)}
      role="img"
      aria-label={name}
    />
  );
}

function Cards({
  cards,
  palette,
}: {
  readonly cards: RoundView['dealer'];
  readonly palette: Palette;
}): VNode {
  return (
    <div class="fan">
      {cards.map((card, index) => (
        <PlayingCard key={`${index} ${card ?? ''}`} card={card} palette={palette} />
      ))}
    </div>
  );
}

export function totalText(cards: RoundView['dealer']): string {
  const { total, soft } = scoreOf(cards.filter((card) => card !== null));
  return soft && total < 21 && cards.filter(Boolean).length > 1 ? `soft ${total}` : String(total);
}

export function handName(rules: Rules, { hands }: RoundView, index: number): string {
  const hand = at(hands, index);
  const inBox = hands.filter(({ box }) => box === hand.box);
  return boxName(english, rules, hand.box) + (inBox.length > 1 ? `, hand ${inBox.indexOf(hand) + 1}` : '');
}

interface FeltProps {
  readonly round: RoundReport;
  readonly rules: Rules;
  readonly view: RoundView;
}

export function Felt({ round, rules, view }: FeltProps): VNode {
  const palette = paletteFor({}, undefined, titleOf(round.game));
  const colours = {
    '--felt': palette.felt('#126648'),
    '--felt-edge': palette.felt('#093826'),
    '--rail': palette.rail('#4a2612'),
    '--print': palette.accent(GOLD),
  };
  return (
    <div class="felt" style={colours}>
      <div class="hand" role="group" aria-label="Dealer">
        <p class="name">
          Dealer <b>{totalText(view.dealer)}</b>
        </p>
        <Cards cards={view.dealer} palette={palette} />
      </div>
      <p class="print">
        <strong>{gameName(round.game)}</strong>
        Blackjack pays {oddsText(english, blackjackOdds(rules))} · {dealerRule(english, rules, 'felt')}
      </p>
      <div class="hands">
        {view.hands.map((_, index) => (
          <Hand key={index} {...{ round, rules, view, index, palette }} />
        ))}
      </div>
    </div>
  );
}

function Hand({
  round,
  rules,
  view,
  index,
  palette,
}: FeltProps & { readonly index: number; readonly palette: Palette }): VNode {
  const {
    box,
    cards,
    stake,
    doubled,
    insurance,
    outcome,
    returned = 0,
    insuranceReturned,
  } = at(view.hands, index);
  const name = handName(rules, view, index);
  const isActive = index === view.active;
  const isFirstInBox = view.hands.findIndex((hand) => hand.box === box) === index;
  const sideBets = isFirstInBox ? (view.sideBets ?? []).filter((bet) => bet.box === box) : [];
  const line = (label: string, amount: number, back?: number, result?: string): VNode => (
    <li key={label}>
      <span>{label}</span> <b>{money(amount, round)}</b>
      {back !== undefined && (
        <small class={back > amount ? 'won' : undefined}>
          <span>{result ?? 'Returned'}</span> <b>{money(back, round)}</b>
        </small>
      )}
    </li>
  );
  return (
    <div class={`hand ${isActive ? 'active' : ''}`} role="group" aria-label={name}>
      <p class="name">
        {name} <b>{totalText(cards)}</b>
      </p>
      <Cards cards={cards} palette={palette} />
      <p class={`outcome ${isActive || returned > stake ? 'lit' : ''}`}>
        {outcome ? english.t(`outcome.${outcome}`) : isActive && 'To play'}
      </p>
      <ul class="stakes">
        {line(doubled ? 'Doubled' : 'Stake', stake, outcome && returned)}
        {insurance !== undefined && line('Insurance', insurance, insuranceReturned)}
        {sideBets.map((bet) =>
          view.phase === 'void'
            ? line(english.t(`term.${bet.kind}`), bet.stake)
            : line(
                english.t(`term.${bet.kind}`),
                bet.stake,
                bet.returned,
                sideBetOutcomeText(english, bet.outcome),
              ),
        )}
      </ul>
    </div>
  );
}
