"""Finished games with an absence, on each side of every rule about who makes a majority."""

from functools import partial

from tests.sim import forger as forging
from tests.sim.forger import stranger

Forger = partial(forging.Forger, version=2)
CATALOGUE = {}  # each name's function, and the verdict on its log


def verdict(expected):
    def enter(function):
        CATALOGUE[function.__name__] = function, expected
        return function

    return enter


def _with_cy_back():
    """Cy has missed the first hand, and has not been dealt the second."""
    forger = Forger()
    forger.remove(forger.goodbye(3))
    forger.play_until(lambda state: state.hand == 2)
    forger.admit(forger.keyring(3), "Cy")
    return forger


def _with_liz_admitted():
    """Liz has joined Ann and Bo, and has not been dealt cards."""
    forger = Forger(machines=2)
    forger.admit(stranger())
    return forger


@verdict("fair")
def a_majority_with_a_seat_that_is_just_back():
    forger = _with_cy_back()
    forger.call_absent(2)
    forger.close()
    return forger


@verdict("contested")
def one_of_two_against_a_seat_that_is_just_back():
    forger = _with_cy_back()
    forger.remove(forger.goodbye(2))
    forger.call_absent(3)
    forger.finish()
    return forger


@verdict("contested")
def no_majority_with_a_latecomer_who_has_had_no_cards():
    forger = _with_liz_admitted()
    forger.call_absent(2)
    forger.close()
    return forger


@verdict("fair")
def one_of_two_against_a_latecomer_who_has_had_no_cards():
    forger = _with_liz_admitted()
    forger.remove(forger.goodbye(2))
    forger.call_absent(3)
    forger.finish()
    return forger


@verdict("fair")
def a_majority_with_a_latecomer_who_has_had_cards():
    forger = _with_liz_admitted()
    forger.play_until(lambda state: state.position)
    forger.call_absent(2)
    forger.close()
    return forger


@verdict("contested")
def no_majority_with_a_latecomer_who_is_back_and_has_had_no_cards():
    forger = _with_liz_admitted()
    forger.remove(forger.goodbye(3))
    forger.play_until(lambda state: state.hand == 2)
    forger.admit(stranger())
    forger.call_absent(2)
    forger.close()
    return forger


@verdict("fair")
def an_early_end_whose_result_a_majority_signed():
    forger = Forger()
    forger.end_early()
    forger.call_absent(3)
    forger.finish()
    return forger


@verdict("contested")
def an_early_end_whose_result_no_majority_signed():
    forger = Forger()
    forger.end_early()
    forger.call_absent(2, 3)
    forger.finish()
    return forger


@verdict("fair")
def a_last_hand_whose_result_no_majority_signed():
    forger = Forger(machines=2, hands=1)
    forger.play_until(lambda state: state.fixed_at)
    forger.call_absent(2)
    forger.finish()
    return forger


@verdict("fair")
def no_majority_against_a_seat_that_then_came_back():
    forger = Forger(machines=4)
    forger.call_absent(3, 4)
    forger.play_until(lambda state: state.hand == 2)
    forger.admit(forger.keyring(3), "Cy")
    forger.admit(forger.keyring(4), "Di")
    forger.close()
    return forger
