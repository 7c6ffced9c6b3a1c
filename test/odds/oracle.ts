/**
 * The worth of each action by plain recursion, sharing no code with the analyser. It deals the dealer's
 * cards one by one, prunes nothing, and meets the peek head on, by weighing what the hidden card can be.
 * A split that may be repeated is dealt out in the table's own order, second card by second card.
 */
export function oracle(rules, view) {
  const valueOf = ([rank]) => (rank === 'A' ? 1 : Number(rank) || 10);
  const values = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
  const up = valueOf(view.dealer[0]);
  const peeks = rules.holeCard !== false;
  const ruledOut = peeks ? { 1: 10, 10: 1 }[up] : undefined;
  let left = [0, ...values.map((value) => rules.decks * (value === 10 ? 16 : 4))];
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
    if (theirs === 21 && dealer.length === 2) return -1;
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

  const doubles = { '9-11': [9, 10, 11], '10-11': [10, 11] }[rules.doubleOn];
  const mayDouble = (cards) => !doubles || (!soft(cards) && doubles.includes(total(cards)));

  const planned = new Map();
  /** The play of a split hand that is best for the cards seen before the split, and its own. */
  function plan(cards, before) {
    if (cards[0] === 1 || total(cards) >= 21) return stand;
    const key = `${before} ${cards[0]} ${cards.slice(1).sort()}`;
    if (!planned.has(key)) {
      const now = left;
      left = [...before];
      for (const value of cards.slice(1)) left[value]--;
      const plays =
        cards.length === 2 && rules.doubleAfterSplit && mayDouble(cards)
          ? [stand, hit, double]
          : [stand, hit];
      const worths = plays.map((play) => play(cards));
      planned.set(key, plays[worths.indexOf(Math.max(...worths))]);
      left = now;
    }
    return planned.get(key);
  }

  function follow(cards, before) {
    const play = plan(cards, before);
    return play === hit ? mean(playersCard, (value) => follow([...cards, value], before)) : play(cards);
  }

  function split([card], held = 1, waiting = 0) {
    const before = [...left];
    const most = card === 1 && !rules.resplitAces ? 2 : (rules.splitHands ?? 2);
    if (most === 2) return 2 * mean(playersCard, (value) => follow([card, value], before));
    // A pair that is on the table already is played for what is seen now, which includes its second card.
    const ON_TABLE = 0;
    const withSecond = before.map((count, value) => count + (value === card));
    const worthOf = (second) =>
      second === ON_TABLE ? follow([card, card], withSecond) : follow([card, second], before);
    const ended = new Map();
    function turn([second, ...later], done, room) {
      if (second === undefined) {
        const key = String([...done].sort()) + left;
        if (!ended.has(key)) ended.set(key, sum(done.map(worthOf)));
        return ended.get(key);
      }
      if (room === 0 || (second !== card && second !== ON_TABLE)) return turn(later, [...done, second], room);
      return mean(playersCard, (a) => mean(playersCard, (b) => turn([a, b, ...later], done, room - 1)));
    }
    const pairs = (count) => new Array(count).fill(ON_TABLE);
    const rooms = [0, 1, 2, 3].filter((room) => held + room <= most);
    const withThis = Math.max(...rooms.slice(1).map((room) => turn(pairs(waiting + 1), [], room)));
    return withThis - Math.max(...rooms.map((room) => turn(pairs(waiting), [], room)));
  }

  const surrender = () => -0.5;
  const blackjackPays = rules.blackjackPays === '6:5' ? 1.2 : 1.5;

  function decline(cards) {
    if (total(cards) === 21) return blackjackPays * (1 - anyCard(10));
    const plays = [
      hitOrStand,
      mayDouble(cards) && double,
      cards[0] === cards[1] && split,
      rules.surrender && surrender,
    ];
    const best = Math.max(...plays.filter(Boolean).map((play) => play(cards)));
    return peeks ? (1 - anyCard(10)) * best - anyCard(10) : best;
  }
  const accept = (cards) =>
    total(cards) === 21 && blackjackPays === 1.5 ? 1 : decline(cards) + 1.5 * anyCard(10) - 0.5;

  const inBox = view.hands.filter(({ box }) => box === view.hands[view.active].box);
  const waiting = view.hands
    .slice(view.active + 1)
    .filter((hand) => inBox.includes(hand) && valueOf(hand.cards[0]) === valueOf(hand.cards[1]));
  const splitNow = (cards) => split(cards, inBox.length, waiting.length);

  return view.actions.map((action) => {
    const [name, all] = action.split('-');
    const worthOf = { hit, stand, double, split: splitNow, surrender, accept, decline }[name];
    const hands = view.hands.slice(view.active, view.phase === 'offer' ? undefined : view.active + 1);
    const bestAnswer = (cards) => Math.max(accept(cards), decline(cards));
    return sum(
      hands.map(
        ({ cards, stake }, later) => stake * (later && !all ? bestAnswer : worthOf)(cards.map(valueOf)),
      ),
    );
  });
}
