"""The games. Each module or package here names its subclass of `Game` as `GAME`.

The catalogue finds them by itself, and nothing else imports them.
"""
