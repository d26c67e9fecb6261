"""Opponents of different styles, to fit `sharp` against and to measure it by."""

from functools import partial

from benchmarks.league import gin, laying
from benchmarks.league.releases import RELEASE_1, RELEASE_2, FormerSharp
from p2p_rummy.bots.levels import LEVELS

LEAGUE = {
    **LEVELS,
    "buyer": laying.Buyer,
    "holder": laying.Holder,
    "shedder": laying.Shedder,
    "digger": laying.Digger,
    "baseline": gin.Baseline,
    "patient": gin.Patient,
    "counter": gin.Counter,
    "lurker": gin.Lurker,
    "first-sharp": partial(FormerSharp, RELEASE_1),
    "second-sharp": partial(FormerSharp, RELEASE_2),
}
