const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;
const isText = (value) => typeof value === 'string' && value !== '';
const isFlag = (value) => typeof value === 'boolean';
const isId = (value) => UUID.test(value);

const SESSION = {
  request_uuid: isId,
  token: isText,
  game_code: isText,
  supplier_user: isText,
};
const TRANSACTION = { ...SESSION, transaction_uuid: isId, round: isText, round_closed: isFlag };
const MONEY = {
  amount: (units) => Number.isSafeInteger(units) && units >= 0,
  currency: isText,
  is_free: isFlag,
};
const FIELDS = {
  balance: SESSION,
  bet: { ...TRANSACTION, ...MONEY },
  win: { ...TRANSACTION, ...MONEY, reference_transaction_uuid: isId },
  rollback: { ...TRANSACTION, reference_transaction_uuid: isId },
};

/** A wallet's books, kept as Hub88's Supplier API describes. Amounts are hundred-thousandths. */
export class Ledger {
  /** By token: `{ user, currency, expired, gameCode }`. */
  sessions = new Map();
  balances = new Map();
  /** By id: `{ kind, user, round, amount, reference, rolledBack }`, for each that was applied. */
  transactions = new Map();
  closedRounds = new Set();
  /** The ids of bets whose rollback came first. */
  forestalled = new Set();
  /** The ids of rollbacks that this wallet has refused or kept failing, which alone may follow their round's end. */
  turnedAway = new Set();
  /** How many bets then arrived all the same. */
  lateBets = 0;
  /** What a sound game never does. */
  violations = [];

  answer(kind, call) {
    const session = this.sessions.get(call.token);
    const status = this.#statusOf(kind, call, session);
    const { user, currency } = session ?? {};
    return { status, request_uuid: call.request_uuid, user, currency, balance: this.balances.get(user) };
  }

  #statusOf(kind, call, session) {
    const fields = FIELDS[kind];
    const wrong = Object.keys({ ...fields, ...call }).find((name) => !fields[name]?.(call[name]));
    if (wrong) return this.#violation('RS_ERROR_WRONG_SYNTAX', wrong, call);
    if (session?.user !== call.supplier_user) return 'RS_ERROR_INVALID_TOKEN';
    if (call.game_code !== (session.gameCode ?? 'blackjack'))
      return this.#violation('RS_ERROR_INVALID_GAME', 'game_code', call);
    if (session.expired && (kind === 'balance' || kind === 'bet')) return 'RS_ERROR_TOKEN_EXPIRED';
    if (kind === 'balance') return 'RS_OK';
    if (kind !== 'rollback' && call.currency !== session.currency)
      return this.#violation('RS_ERROR_WRONG_CURRENCY', 'currency', call);

    const id = call.transaction_uuid;
    const content = JSON.stringify({ kind, ...call, request_uuid: undefined });
    const earlier = this.transactions.get(id);
    if (earlier?.content === content) return 'RS_OK';
    if (earlier) return this.#violation('RS_ERROR_DUPLICATE_TRANSACTION', 'other content', call);
    if (this.forestalled.has(id)) return (this.lateBets++, 'RS_ERROR_TRANSACTION_ROLLED_BACK');
    if (this.closedRounds.has(call.round) && !this.turnedAway.has(id))
      return this.#violation('RS_ERROR_UNKNOWN', 'a closed round', call);

    const { user } = session;
    const { round, amount, reference_transaction_uuid: reference } = call;
    const bet = this.transactions.get(reference);
    if (bet && (bet.kind !== 'bet' || bet.round !== round || bet.user !== user))
      return this.#violation('RS_ERROR_UNKNOWN', 'a wrong reference', call);
    if (kind === 'win' && (!bet || bet.rolledBack))
      return this.#violation('RS_ERROR_TRANSACTION_DOES_NOT_EXIST', 'no bet', call);
    if (kind === 'bet' && amount > this.balances.get(user)) return 'RS_ERROR_NOT_ENOUGH_MONEY';

    const undone = bet && !bet.rolledBack ? bet.amount : 0;
    this.balances.set(user, this.balances.get(user) + { bet: -amount, win: amount, rollback: undone }[kind]);
    if (kind === 'rollback' && bet) bet.rolledBack = true;
    if (kind === 'rollback' && !bet) this.forestalled.add(reference);
    if (call.round_closed) this.closedRounds.add(round);
    this.transactions.set(id, { kind, user, round, amount, reference, content });
    return 'RS_OK';
  }

  #violation(status, what, call) {
    this.violations.push({ status, what, call });
    return status;
  }
}
