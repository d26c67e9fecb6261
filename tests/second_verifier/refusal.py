"""How every check says no."""


class RefusalError(Exception):
    """Carries the stage under the name that protocol.md or the vectors give it."""

    def __init__(self, stage: str, reason: str = "") -> None:
        super().__init__(f"{stage}: {reason}" if reason else stage)
        self.stage = stage
        self.reason = reason


def require(holds: object, stage: str, reason: str) -> None:
    if not holds:
        raise RefusalError(stage, reason)
