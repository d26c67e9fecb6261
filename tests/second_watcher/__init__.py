"""A second watcher, written from protocol.md alone, with the second verifier to check its log.

It shares no code with the product, so following a real game shows that section 7 is enough for what
it covers: mDNS, the sign, the connection, joining to watch, statuses, pages and the table words.

It does not play, chat or read pings, and takes nothing but pages. It talks to the opener alone, on
loopback alone, and never dials again. So it does not cover a lost link, a fork, a restart, a
latecomer or the offer of a finished game.
"""
