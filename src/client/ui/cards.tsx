import { Club, Diamond, Heart, Spade } from 'lucide';
import type { ComponentChildren, VNode } from 'preact';
import { rankOf, suitOf, type Card } from '../../engine/cards.ts';
import { cardName } from '../i18n/phrases.ts';
import type { Translator } from '../i18n/translator.ts';
import { Icon } from './icon.tsx';
import './styles/cards.css';

const SUIT_ICONS = { S: Spade, H: Heart, D: Diamond, C: Club };

interface CardsProps {
  readonly cards: readonly Card[];
  readonly translator: Translator;
  readonly children?: ComponentChildren;
}

/** A row of small cards, for a dialog. */
export function Cards({ cards, translator, children }: CardsProps): VNode {
  return (
    <div class="cards">
      {cards.map((card) => (
        <span class={`card ${suitOf(card)}`} role="img" aria-label={cardName(translator, card)}>
          {rankOf(card).replace('T', '10')}
          <Icon shape={SUIT_ICONS[suitOf(card)]} />
        </span>
      ))}
      {children}
    </div>
  );
}
