"""Working out which legal moves a loosely typed move could mean.

A person may leave out a meld's number, a card's suit, or a wild's *declaration*, which is the card
that it stands for. Each way of filling those gaps is a guess. A bounded number of guesses are tried
on the engine, and those that it allows are the *readings*. Guesses that leave the same melds and
discards count as one. If several readings remain, the caller asks which is meant.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, combinations, islice, product

from p2p_rummy.bots import tactics
from p2p_rummy.bots.advice import best_down
from p2p_rummy.errors import IllegalMove, Misfit, NotationError, UndeclaredWild
from p2p_rummy.player.cards.splitting import (
    Cards,
    splits,
    what_is_amiss,
    with_runs_undeclared,
    with_wilds_anywhere,
)
from p2p_rummy.rules.cards import (
    JOKER,
    SUITS,
    Card,
    Laid,
    card_at,
    card_words,
    parse_cards,
    parse_laid,
    parse_rank,
)
from p2p_rummy.rules.catalogue import CALLS, game_of, parse_move
from p2p_rummy.rules.moves import SHARED_MOVES, Add, Discard, Down, Move, Slide, Swap, Take
from p2p_rummy.rules.parts.taking import picked_up
from p2p_rummy.rules.planning.opening import attempt
from p2p_rummy.rules.position import Position
from p2p_rummy.rules.view import View
from p2p_rummy.text import clean
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say, say_n, sentences

_MAX_GUESSES = 400
_TARGET = re.compile(r"(.*?)(?: ?\b(?:to|in|on) (?:meld )?([0-9]{1,3}))?(?: ?\b(high|low))?")
_LAYING_WORD = re.compile(r"\b(?:and )?(down|meld|lay|add|with)\b")
_HOW_MANY = re.compile(r"([1-9][0-9]{0,2})(?: cards?)?")


def readings(view: View, verb: str, rest: str) -> list[Move]:
    """Return the legal moves that the words could mean, of which there is at least one.

    If none is legal, raise the refusal of the likeliest guess.
    """
    refusals = []
    if verb == "add" and not rest and (card := next_to_lay_off(view)):
        rest = str(card)
    # A move that is legal exactly as typed needs no guesses. A wild 2 then stands for itself.
    attempts = [_literal(verb, rest), _guesses(view, verb, rest.lower())]
    if verb == "take" and view.turn == view.seat and view.phase != "play":
        attempts = [_takes(view, rest.lower())]
    elif CALLS[verb] not in SHARED_MOVES and (completed := _completed(view, verb, rest)):
        attempts = [iter(completed)]
    for guesses in attempts:
        legal: dict[object, Move] = {}
        for move in islice(guesses, _MAX_GUESSES):
            try:
                position = view.after(move).position
                legal.setdefault(_outcome(position), move)
            except IllegalMove as refusal:
                refusals.append(refusal)
        if legal:
            return list(legal.values())
    anywhere = verb == "add" and not re.search(r"\b(to|in|on) ", rest.lower())
    if anywhere and len(refusals) > 1:
        other = (refusal for refusal in refusals if not isinstance(refusal, Misfit))
        raise next(other, IllegalMove(say("That fits no meld on the table.")))
    is_no_meld = bool(refusals) and all(isinstance(refusal, Misfit) for refusal in refusals)
    if verb == "down" and is_no_meld and (amiss := _why_not_several(view, rest.lower())):
        raise Misfit(sentences(amiss))
    if telling := [r for r in refusals if not isinstance(r, UndeclaredWild)]:
        raise telling[0]
    if refusals:
        raise IllegalMove(say("No card that the wild could stand for makes that a meld."))
    raise NotationError(say("Write it like this: {example}", example=CALLS[verb].example or verb))


def _outcome(position: Position) -> object:
    """Return what a move has left on the table, without any declaration that is of no account."""
    is_exact = position.rules.wilds_suit_matters(position.packs)
    melds = (
        tuple(sorted(laid.card for laid in meld.cards))
        if meld.kind == "set" and not is_exact
        else meld
        for meld in position.melds
    )
    return tuple(melds), position.discards


def next_to_lay_off(view: View) -> Card | None:
    """Return the natural card worth the most points that can be laid off now, if there is one."""
    rules = view.position.rules
    naturals = sorted((c for c in view.hand if not rules.is_wild(c)), key=rules.value, reverse=True)
    return next((c for c in naturals if any(map(view.allows, tactics.lay_offs_of(view, c)))), None)


def _literal(verb: str, rest: str) -> Iterator[Move]:
    try:
        yield parse_move(f"{verb} {rest}")
    except NotationError:
        return


def _guesses(view: View, verb: str, rest: str) -> Iterator[Move]:
    if verb == "down":
        yield from _downs(view, rest)
        return
    target = _TARGET.fullmatch(rest)
    if not target or not target[1] or verb not in ("add", "discard", "swap", "slide"):
        return
    table = view.position.melds
    numbers = [int(target[2])] if target[2] else range(1, max(len(table), 1) + 1)
    for cards in _with_suits(view, target[1]):
        if verb == "add":
            for number in numbers:
                known = table[number - 1].cards if 1 <= number <= len(table) else ()
                yield from (Add(way, number) for way in _declared(view, cards, known))
        elif len(cards) == 1 and verb == "discard":
            if target[1] == rest:
                yield Discard(cards[0].card)
        elif len(cards) == 1 and verb == "swap":
            yield from (Swap(cards[0].card, number) for number in numbers)
        elif len(cards) == 1:
            ends = [target[3] == "high"] if target[3] else [True, False]
            yield from (Slide(cards[0].card, n, high) for n, high in product(numbers, ends))


def _completed(view: View, verb: str, rest: str) -> list[Move]:
    """List what one of the game's own moves may mean, if nothing but cards follows its word."""
    game, position = game_of(view.position.rules), view.position
    with suppress(NotationError):
        named = ([laid.card for laid in cards] for cards in _with_suits(view, rest))
        seen = position if view.turn == view.seat else view.as_if_drawn.position
        return [move for cards in named for move in game.completed(seen, verb, cards)]
    return []


def _takes(view: View, rest: str) -> Iterator[Move]:
    """Yield guesses for a take. Its depth may be given by a card, and what it lays left out."""
    position = view.position
    which, how, laid = (part.strip() for part in (*_LAYING_WORD.split(rest, 1), "", "")[:3])
    depths = _depths(position.discards, which)
    # "take 7 down ..." is the notation of the log, in which the number is always the depth.
    depths = depths[:1] if how and how != "with" and which.isdecimal() else depths
    possible = [d for d in depths if d in view.takes or (d == 1 and view.allows(Take()))]
    for depth in possible or depths[:1]:
        game_of(position.rules).pile.check_reach(position, depth)
        if how:
            yield from _takes_laying(view, depth, how, laid)
        elif depth == 1 and not game_of(position.rules).pile.why_not_to_keep(position):
            yield Take()
        else:
            yield from view.takes.get(depth) or [_hopeless(view, depth)]


def _takes_laying(view: View, depth: int, how: str, laid: str) -> Iterator[Move]:
    card = view.position.discards[-depth]
    taken = View(view.seat, picked_up(view.position, depth), view.deck, view.scores)
    if how == "with":
        guesses = {"down": f"{card} {laid}", "add": f"{card} {laid}"}
    else:
        guesses = {"add": laid or str(card)} if how == "add" else {"down": laid}
    for verb, text in guesses.items():
        for move in chain(_literal(verb, text), _guesses(taken, verb, text.lower())):
            if isinstance(move, Down | Add):
                yield Take(depth, move)


def _depths(pile: Sequence[Card], which: str) -> list[int]:
    """List how many cards a take may mean, from their number or from the deepest of them.

    A bare "7" may be seven cards or a seven, so it gives both.
    """
    numbered, from_the_top = _HOW_MANY.fullmatch(which), list(enumerate(reversed(pile), 1))
    depths = [int(numbered[1])] if numbered else []
    if rank := parse_rank(which):
        depths += [depth for depth, card in from_the_top if card.rank == rank]
    elif not numbered:
        if len(cards := parse_cards(which)) > 1:
            example = "take 7H with 8H 9H"  # no words
            raise NotationError(
                say("Name one card, or how many to take, like this: {example}", example=example)
            )
        depths = [depth for depth, card in from_the_top if card in cards][:1] if cards else [1]
    if not depths:
        typed = clean(which.upper(), 20)
        raise IllegalMove(say("There is no {card} in the discard pile.", card=typed))
    return depths


def _hopeless(view: View, depth: int) -> Take:
    """Return a take that the engine will refuse with the reason, or raise the reason."""
    position, card = view.position, view.position.discards[-depth]
    if opening := position.opening_to_make(view.seat):
        melds = attempt(position, (*view.hand, card), opening, card).melds
        return Take(depth, Down(tuple(meld.cards for meld in melds))) if melds else Take()
    if depth == 1:
        return Take()
    raise IllegalMove(
        say("To take {card} you must lay it at once, and you have no way to.", card=card)
    )


def _downs(view: View, rest: str) -> Iterator[Move]:
    if not rest:
        yield (proposal := _proposal(view))
        if view.allows(proposal):
            yield from _with_each_declaration(view, with_runs_undeclared(proposal))
        return
    groups = [text for text in rest.split(",") if text.strip()]
    for choice in islice(product(*(_with_suits(view, text) for text in groups)), _MAX_GUESSES):
        yield from _with_each_declaration(view, choice)
        if len(choice) == 1 and len(choice[0]) > 5 and not any(laid.wild for laid in choice[0]):
            for split in splits(view, [laid.card for laid in choice[0]]):
                yield split
                for melds in islice(with_wilds_anywhere(split), _MAX_GUESSES):
                    yield from _with_each_declaration(view, melds)


def _with_each_declaration(view: View, melds: Iterable[Cards]) -> Iterator[Move]:
    return map(Down, product(*(list(_declared(view, cards, ())) for cards in melds)))


def _why_not_several(view: View, rest: str) -> Part:
    """Say what is wrong with cards that have no commas, if they seem meant for several melds."""
    if "," in rest or not tactics.may_lay_now(view):
        return ""
    cards = [laid.card for laid in _with_suits(view, rest)[0]]
    return what_is_amiss(view, cards) if cards and Counter(cards) <= Counter(view.hand) else ""


def _proposal(view: View) -> Down:
    """Return the move that a bare "down" stands for, or raise why nothing can be laid."""
    if move := best_down(view):
        return move
    if not tactics.may_lay_now(view):
        return Down(())  # The engine will refuse this, and say why.
    plan, contract = tactics.progress(view, view.hand), view.position.contract_of(view.seat)
    if plan and plan.missing:
        raise IllegalMove(
            say_n(
                "You are {count} card short of {contract}.",
                "You are {count} cards short of {contract}.",
                plan.missing,
                contract=contract,
            )
        )
    if plan:
        # The engine will say why not here too.
        return Down(tuple(meld.cards for meld in plan.melds))
    if (opening := tactics.opening_attempt(view, view.hand)) and opening.melds:
        return Down(tuple(meld.cards for meld in opening.melds))
    if Down in game_of(view.position.rules).unused_moves:
        return Down(())  # The game itself says why it refuses that.
    raise IllegalMove(say("You have no meld that you can lay."))


def _with_suits(view: View, text: str) -> list[Cards]:
    """List the groups of cards that the text could name.

    A rank with no suit stands for any card of that rank in the hand.
    """
    named: list[Laid] = []
    bare: Counter[int] = Counter()
    for word in card_words(text):
        if rank := parse_rank(word):
            bare[rank] += 1
        else:
            named += parse_laid(word)
    free = sorted((Counter(view.hand) - Counter(laid.card for laid in named)).elements())
    ways: list[Iterable[tuple[Card, ...]]] = []
    for rank, number in bare.items():
        ways.append(dict.fromkeys(combinations([c for c in free if c.rank == rank], number)))
        if not ways[-1]:
            name = str(Card(rank, ""))
            raise IllegalMove(
                say_n("You have no {rank}.", "You don't have {count} {rank}s.", number, rank=name)
            )
    return [
        (*named, *(Laid(card, card) for cards in way for card in cards))
        for way in islice(product(*ways), _MAX_GUESSES)
    ]


def _declared(view: View, cards: Cards, known: Cards) -> Iterator[Cards]:
    """Yield the cards with each sensible declaration of the wilds that have none.

    `known` is the meld that they are to join, if any. If no wild needs a declaration, or none fits,
    the cards are yielded as they are.
    """
    rules = view.position.rules
    wilds = [laid.card for laid in cards if not laid.wild and rules.is_wild(laid.card)]
    fixed = tuple(laid for laid in cards if laid.wild or not rules.is_wild(laid.card))
    faces = [laid.face for laid in (*known, *fixed)]
    ways: list[Sequence[Card]] = []
    for anchor in dict.fromkeys(faces[:1] or [card for card in wilds if card != JOKER]):
        if all(face.rank == anchor.rank for face in faces):
            whole = [Card(anchor.rank, suit) for suit in SUITS]
            unshown = [face for face in whole if face not in faces]
            enough = len(unshown) >= len(wilds) and rules.wilds_suit_matters(view.position.packs)
            ways += (
                combinations(unshown, len(wilds))
                if enough
                else [(unshown + whole * 9)[: len(wilds)]]
            )
        for span in rules.spans(len(faces) + len(wilds)):
            run = Counter(card_at(place, anchor.suit) for place in span)
            if not Counter(faces) - run:
                ways.append(list((run - Counter(faces)).elements()))
    if wilds:
        for way in ways:
            own = Counter(way) & Counter(wilds)  # A wild 2 may stand for itself.
            pairs = zip(
                (Counter(wilds) - own).elements(), (Counter(way) - own).elements(), strict=True
            )
            yield (
                *fixed,
                *(Laid(card, card) for card in own.elements()),
                *(Laid(*p) for p in pairs),
            )
    if not wilds or not ways:
        yield cards
