"""Contract Rummy: a row of deals, each with its contract, in which points count against you."""

from p2p_rummy.rules.games.contract.game import ContractRummy

GAME = ContractRummy
