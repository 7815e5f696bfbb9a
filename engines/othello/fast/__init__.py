"""The compiled engine, and every constant that is baked into it.

A search runs from `searcher.py` through `deepening.py` to `search.py`, which leaves the last plies
to `shallow.py` or `endgame.py`. Bitboards are signed 64-bit integers, because Numba turns a mixture
of signed and unsigned into floats. Scores are for the player to move, whose discs are `mine`.
"""
