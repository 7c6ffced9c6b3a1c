#!/usr/bin/env python3
"""A small casino for blackjack-table: a wallet and a lobby, on Python's standard library alone.

    export NORTH_SECRET="whsec_$(openssl rand -base64 32)"
    python3 casino.py

Copy `Wallet` and the two signature functions. The lobby asks for no password, so never put it on a public address.
docs/http-wallet.md explains each step.
"""

import argparse
import base64
import hashlib
import hmac
import html
import json
import os
import secrets
import sqlite3
import sys
import time
import urllib.error
import urllib.request
from contextlib import closing, contextmanager
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

CURRENCY = "EUR"
OPENING_BALANCES = {"ana": 100_000, "test": 100_000}  # in cents
TOLERANCE_SECONDS = 300
MAX_BODY_BYTES = 65_536


# Signatures, as https://www.standardwebhooks.com defines them. There are several keys while one is being replaced.


def signatures(keys, message_id, timestamp, body):
    content = f"{message_id}.{timestamp}.".encode() + body
    return ["v1," + base64.b64encode(hmac.digest(key, content, hashlib.sha256)).decode() for key in keys]


def signed_headers(keys, body):
    message_id, timestamp = secrets.token_hex(16), str(int(time.time()))
    signature = " ".join(signatures(keys, message_id, timestamp, body))
    return {"webhook-id": message_id, "webhook-timestamp": timestamp, "webhook-signature": signature}


def is_signed(keys, headers, body):
    """`body` is the bytes as they came. JSON that was parsed and written again has another signature."""
    timestamp = headers.get("webhook-timestamp", "")
    if not timestamp.isdecimal() or abs(time.time() - float(timestamp)) > TOLERANCE_SECONDS:
        return False
    return any(
        hmac.compare_digest(given.encode(), right.encode())
        for given in headers.get("webhook-signature", "").split()
        for right in signatures(keys, headers.get("webhook-id", ""), timestamp, body)
    )


# The wallet

SCHEMA = """
create table if not exists accounts (
  player text, currency text, balance integer not null check (balance >= 0), primary key (player, currency)
);
create table if not exists sessions (token text primary key, player text not null);
create table if not exists transactions (
  id text primary key, type text not null, player text not null, currency text not null,
  round_id text not null, amount integer not null, debit_id text, change integer not null
);
create index if not exists transactions_by_debit on transactions (debit_id);
"""


class Refusal(Exception):
    """A clear no, after which no money has moved. Its argument is the code."""


class Wallet:
    def __init__(self, path):
        self.path = path
        with closing(sqlite3.connect(path)) as db, db:
            db.executescript(SCHEMA)
            for player, balance in OPENING_BALANCES.items():
                db.execute("insert or ignore into accounts values (?, ?, ?)", (player, CURRENCY, balance))

    @contextmanager
    def transaction(self):
        """Takes the lock before it reads, so calls that arrive together take turns. An exception undoes it all.

        On PostgreSQL or MySQL, begin with `select ... for update` on the player's account instead.
        """
        with closing(sqlite3.connect(self.path, isolation_level=None)) as db, db:
            db.execute("begin immediate")
            yield db

    def answer(self, call):
        """Carries out one of the game's four calls, and returns the balance after it."""
        account = (call["player"], call["currency"])
        with self.transaction() as db:
            balance = first(db, "select balance from accounts where player = ? and currency = ?", *account)
            if balance is None:
                raise Refusal("refused")
            if call["type"] == "balance":
                require_session(db, call)
                return balance

            # A repeat is recognised before anything else, since the session or the money may have gone by now.
            content = (call["type"], *account, call["roundId"], call["amount"], call.get("debitId"))
            earlier = db.execute(
                "select type, player, currency, round_id, amount, debit_id from transactions where id = ?",
                (call["id"],),
            ).fetchone()
            if earlier == content:
                return balance
            if earlier:
                raise Refusal("conflict")

            change = CHANGES[call["type"]](db, call)
            if balance + change < 0:
                raise Refusal("insufficient-funds")
            db.execute("insert into transactions values (?, ?, ?, ?, ?, ?, ?, ?)", (call["id"], *content, change))
            db.execute("update accounts set balance = ? where player = ? and currency = ?", (balance + change, *account))
            return balance + change


def first(db, query, *values):
    row = db.execute(query, values).fetchone()
    return row[0] if row else None


def require_session(db, call):
    """A call has a token if its launch gave one, as this lobby's always do. check-wallet need not give one."""
    token = call.get("walletToken")
    if token is not None and first(db, "select player from sessions where token = ?", token) != call["player"]:
        raise Refusal("session-ended")


def is_rolled_back(db, debit_id):
    return first(db, "select 1 from transactions where type = 'rollback' and debit_id = ?", debit_id) is not None


def amount_taken(db, call):
    """What the debit that a payment names took from this account, or None."""
    query = "select amount from transactions where type = 'debit' and id = ? and player = ? and currency = ?"
    return first(db, query, call["debitId"], call["player"], call["currency"])


def debit(db, call):
    require_session(db, call)
    if is_rolled_back(db, call["id"]):  # it was slow, and its rollback overtook it
        raise Refusal("refused")
    return -call["amount"]


def credit(db, call):
    """Needs no session, because a round may end long after its player has left. The amount is 0 for a loss."""
    if amount_taken(db, call) is None:
        raise Refusal("no-such-debit")
    return call["amount"]


def rollback(db, call):
    """Refunds only what was taken. It is stored even if that is nothing, so that a late debit finds it."""
    return 0 if is_rolled_back(db, call["debitId"]) else amount_taken(db, call) or 0


CHANGES = {"debit": debit, "credit": credit, "rollback": rollback}


# The lobby

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Example casino</title>
<link rel="icon" href="data:,">
<body style="font: 18px system-ui; max-width: 30em; margin: 3em auto; padding: 0 1em">
<h1>Example casino</h1>
{}
</html>"""

LOG_IN = """<form method="post" action="/log-in">
<label>Player <input name="player" value="ana" required></label> <button>Log in</button></form>"""

ACCOUNT = """<p>{player} has {balance} {currency}.</p>
<form method="post"><button formaction="/play">Play blackjack</button> <button formaction="/log-out">Log out</button></form>"""


def launch(options, fields):
    """Asks the game's server for the address at which a player can play."""
    body = json.dumps({"type": "launch", **fields}).encode()
    headers = {"content-type": "application/json", **signed_headers(options.keys, body)}
    url = f"{options.game_url.rstrip('/')}/v1/operators/{options.operator}/launch"
    with urllib.request.urlopen(urllib.request.Request(url, body, headers), timeout=10) as response:
        return json.load(response)["url"]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        with self.server.wallet.transaction() as db:
            player = self.player(db)
            cents = first(db, "select balance from accounts where player = ? and currency = ?", player, CURRENCY)
        if cents is None:
            return self.page(200, LOG_IN)
        balance = f"{cents // 100}.{cents % 100:02}"
        self.page(200, ACCOUNT.format(player=html.escape(player), balance=balance, currency=CURRENCY))

    def do_POST(self):
        routes = {"/wallet": self.wallet_call, "/log-in": self.log_in, "/log-out": self.log_out, "/play": self.play}
        length = self.headers.get("content-length", "0")
        if self.path not in routes:
            return self.send_error(404)
        if not length.isdecimal() or float(length) > MAX_BODY_BYTES:
            return self.send_error(413)
        routes[self.path](self.rfile.read(int(length)))

    def wallet_call(self, body):
        if not is_signed(self.server.options.keys, self.headers, body):
            return self.send_error(401)
        call = json.loads(body)
        # The signature does not cover the path, so a signed launch could be sent here.
        if call.get("type") not in ("balance", *CHANGES):
            return self.send_error(400)
        try:
            status, answer = 200, {"balance": self.server.wallet.answer(call)}
        except Refusal as refusal:
            status, answer = 422, {"error": {"code": str(refusal)}}
        self.reply(status, {"content-type": "application/json"}, json.dumps(answer))

    def log_in(self, body):
        """Your own login goes here."""
        player = parse_qs(body.decode(errors="replace")).get("player", [""])[0]
        if player not in OPENING_BALANCES:
            return self.page(403, f"<p>The players are {' and '.join(OPENING_BALANCES)}.</p>{LOG_IN}")
        token = secrets.token_urlsafe(32)
        with self.server.wallet.transaction() as db:
            db.execute("insert into sessions values (?, ?)", (token, player))
        cookie = f"{self.server.options.cookie}={token}; HttpOnly; SameSite=Lax; Path=/"
        self.reply(303, {"location": "/", "set-cookie": cookie})

    def log_out(self, _body):
        with self.server.wallet.transaction() as db:
            db.execute("delete from sessions where token = ?", (self.token(),))
        self.reply(303, {"location": "/"})

    def play(self, _body):
        with self.server.wallet.transaction() as db:
            player = self.player(db)
        if player is None:
            return self.reply(303, {"location": "/"})
        lobby = f"http://{self.headers['host']}/"
        fields = {"player": player, "currency": CURRENCY, "walletToken": self.token(), "lobbyUrl": lobby}
        try:
            self.reply(303, {"location": launch(self.server.options, fields)})
        except OSError as error:
            reason = error.read().decode() if isinstance(error, urllib.error.HTTPError) else str(error)
            self.page(502, f"<p>The game could not be launched: {html.escape(reason)}</p>")

    def token(self):
        cookie = SimpleCookie(self.headers.get("cookie", "")).get(self.server.options.cookie)
        return cookie.value if cookie else None

    def player(self, db):
        return first(db, "select player from sessions where token = ?", self.token())

    def page(self, status, content):
        self.reply(status, {"content-type": "text/html; charset=utf-8"}, PAGE.format(content))

    def reply(self, status, headers, text=""):
        body = text.encode()
        self.send_response(status)
        for name, value in {**headers, "content-length": len(body), "cache-control": "no-store"}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


class Server(ThreadingHTTPServer):
    request_queue_size = 128  # with the default of 5, a burst of calls would wait a second for a connection


def main():
    parser = argparse.ArgumentParser(description="A small wallet and lobby for blackjack-table.")
    parser.add_argument("--port", type=int, default=8090)
    parser.add_argument("--database", help="by default the operator's id and .db")
    parser.add_argument("--game-url", default="http://127.0.0.1:8080", help="the game's server")
    parser.add_argument("--operator", default="north", help="its id in that server's configuration")
    parser.add_argument("--secret-env", help="the variable that holds the secret, by default like NORTH_SECRET")
    options = parser.parse_args()
    options.database = options.database or f"{options.operator}.db"
    options.secret_env = options.secret_env or f"{options.operator.upper().replace('-', '_')}_SECRET"
    options.cookie = f"{options.operator}-session"  # a browser shares its cookies among the ports of a host
    given = os.environ.get(options.secret_env, "").split()
    if not given or not all(secret.startswith("whsec_") for secret in given):
        sys.exit(f'{options.secret_env} must hold a secret. Make one with: echo "whsec_$(openssl rand -base64 32)"')
    options.keys = [base64.b64decode(secret.removeprefix("whsec_")) for secret in given]

    server = Server(("127.0.0.1", options.port), Handler)
    server.options, server.wallet = options, Wallet(options.database)
    address = f"http://127.0.0.1:{server.server_port}"
    print(f"Listening on {address}\nThe wallet is at {address}/wallet", flush=True)
    try:
        server.serve_forever()
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
