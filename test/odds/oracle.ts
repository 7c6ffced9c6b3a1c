/**
 * The worth of each action by plain recursion, sharing no code with the analyser. It deals the dealer's
 * cards one by one, prunes nothing, and meets the peek head on, by weighing what the hidden card can be.
 */
export function oracle(rules, view) {
  const valueOf = ([rank]) => (rank === 'A' ? 1 : Number(rank) || 10);
  const values = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
  const up = valueOf(view.dealer[0]);
  const ruledOut = { 1: 10, 10: 1 }[up];
  const left = [0, ...values.map((value) => rules.decks * (value === 10 ? 16 : 4))];
  for (const card of [view.dealer[0], ...view.hands.flatMap(({ cards }) => cards)]) left[valueOf(card)]--;

  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
  const soft = (cards) => cards.includes(1) && sum(cards) <= 11;
  const total = (cards) => sum(cards) + (soft(cards) ? 10 : 0);

  const anyCard = (value) => left[value] / sum(left);
  const hiddenCard = (value) => (value === ruledOut ? 0 : left[value] / (sum(left) - (left[ruledOut] ?? 0)));
  const playersCard = (value) => (left[value] - hiddenCard(value)) / (sum(left) - 1);

  function mean(chanceOf, worthOf) {
    let worth = 0;
    for (const value of values) {
      const chance = chanceOf(value);
      if (chance <= 0) continue;
      left[value]--;
      worth += chance * worthOf(value);
      left[value]++;
    }
    return worth;
  }

  function showdown(held, dealer) {
    const theirs = total(dealer);
    if (theirs < 17 || (theirs === 17 && soft(dealer) && rules.dealerHitsSoft17)) {
      return mean(anyCard, (value) => showdown(held, [...dealer, value]));
    }
    return theirs > 21 ? 1 : Math.sign(held - theirs);
  }

  const known = new Map();
  function stand(cards) {
    const held = total(cards);
    if (held > 21) return -1;
    const key = `${held} ${left}`;
    if (!known.has(key))
      known.set(
        key,
        mean(hiddenCard, (value) => showdown(held, [up, value])),
      );
    return known.get(key);
  }

  const hitOrStand = (cards) => (total(cards) >= 21 ? stand(cards) : Math.max(stand(cards), hit(cards)));
  const hit = (cards) => mean(playersCard, (value) => hitOrStand([...cards, value]));
  const double = (cards) => 2 * mean(playersCard, (value) => stand([...cards, value]));

  function afterSplit(cards) {
    if (cards[0] === 1 || total(cards) === 21) return stand(cards);
    return Math.max(hitOrStand(cards), rules.doubleAfterSplit ? double(cards) : -Infinity);
  }
  const split = ([card]) => 2 * mean(playersCard, (value) => afterSplit([card, value]));

  function decline(cards) {
    if (total(cards) === 21) return 1.5 * (1 - anyCard(10));
    const best = Math.max(hitOrStand(cards), double(cards), cards[0] === cards[1] ? split(cards) : -Infinity);
    return (1 - anyCard(10)) * best - anyCard(10);
  }
  const accept = (cards) => (total(cards) === 21 ? 1 : decline(cards) + 1.5 * anyCard(10) - 0.5);

  return view.actions.map((action) => {
    const [name, all] = action.split('-');
    const worthOf = { hit, stand, double, split, accept, decline }[name];
    const hands = view.hands.slice(view.active, view.phase === 'offer' ? undefined : view.active + 1);
    const bestAnswer = (cards) => Math.max(accept(cards), decline(cards));
    return sum(
      hands.map(
        ({ cards, stake }, later) => stake * (later && !all ? bestAnswer : worthOf)(cards.map(valueOf)),
      ),
    );
  });
}
