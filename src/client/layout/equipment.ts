// What stands on the dealer's side: the shoe, the discard holder and the operator's logo.
import {
  bottomOf,
  centreOf,
  clamp,
  rectAround,
  rightOf,
  toRadians,
  type Pose,
  type Rect,
} from './geometry.ts';

/** `card` is the width of a card that lies there. */
type CardPlace = Pose & { readonly card: number };

export interface Equipment {
  /** The card at the shoe's mouth. On a small screen it may be out of sight, above the table. */
  readonly shoe: CardPlace;
  /** The top card in the discard holder, or a place out of sight. */
  readonly discard: CardPlace;
  readonly logo: Rect;
}

/** A logo under the sign is this much narrower, which leaves room for the band of the felt's text. */
export const LOGO_INSET = 16;

/** What the shoe takes up, in widths of its card. */
const SHOE = { width: 2.5, height: 2.15 };

function shoeIn(right: number, top: number, card: number): CardPlace {
  return { x: right - card * 1.62, y: top + card * 1.15, card, rotation: toRadians(68) };
}

function outOfSight(x: number, card: number): CardPlace {
  return { x, y: -2 * card, card: card / 2, rotation: 0 };
}

/** Along the dealer's `side`: the sign, the discard holder, the tray, the logo and the shoe. */
export function equipmentInRow(card: number, side: Rect, sign: Rect): Equipment {
  const { x: middle } = centreOf(side);
  const shoe = shoeIn(rightOf(side), side.y, Math.min(card * 0.62, side.width * 0.056));
  const [left, right] = [middle + card * 1.9, rightOf(side) - shoe.card * SHOE.width - card * 0.1];
  const room = middle - card * 1.8 - rightOf(sign);
  const x = rightOf(sign) + room / 2;
  return {
    shoe,
    discard:
      room > card * 0.9
        ? { x, y: side.y + card * 0.52, card: card * 0.56, rotation: toRadians(10) }
        : outOfSight(x, card),
    logo: rectAround({ x: (left + right) / 2, y: side.y + card * 0.34 }, (right - left) * 0.94, card * 0.72),
  };
}

/** The discard holder lies under the sign, and the logo under the shoe, as far as there is room. */
export function equipmentInCorners(card: number, side: Rect, sign: Rect, cornerWidth: number): Equipment {
  const [right, bottom] = [rightOf(side), bottomOf(side)];
  const shoeCard = Math.min(cornerWidth / SHOE.width, card * 0.44, (side.height * 0.6) / SHOE.height);
  const underShoe = cornerWidth >= sign.width;
  const logoTop = 4 + (underShoe ? side.y + shoeCard * SHOE.height : bottomOf(sign));
  const discardCard = Math.min(card * 0.4, (bottom - bottomOf(sign) - 22) / 1.7);
  const { x } = centreOf(sign);
  return {
    shoe:
      cornerWidth > 0
        ? shoeIn(right, side.y, shoeCard)
        : { ...outOfSight(right, card), rotation: toRadians(52) },
    discard:
      underShoe && discardCard > 26
        ? { x, y: bottomOf(sign) + 22 + discardCard * 0.85, card: discardCard, rotation: toRadians(-8) }
        : outOfSight(x, card),
    logo: {
      x: underShoe ? right - sign.width : sign.x,
      y: logoTop,
      width: sign.width - (underShoe ? 0 : LOGO_INSET),
      height: clamp(bottom - logoTop, 1, card * 0.6),
    },
  };
}
