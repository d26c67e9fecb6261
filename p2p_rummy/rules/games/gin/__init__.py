"""Gin Rummy, and Oklahoma Gin."""

from p2p_rummy.rules.games.gin.game import GinRummy

GAME = GinRummy
