"""The compiled engine, and every constant that is baked into it.

A bitboard here is a signed 64-bit integer, because Numba turns a mixture of signed and unsigned
integers into floats. Every score is for the player to move, who owns the discs called `mine`.
"""
