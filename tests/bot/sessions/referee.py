"""Rating arithmetic from Weng and Lin's Algorithm 1 (JMLR 12, 2011), without openskill."""

from math import exp, sqrt

NEWCOMER = 25, 25 / 3
BETA, TAU = 25 / 6, 25 / 300


def points(score, skill=25, sigma=25 / 3, own=NEWCOMER):
    """What a score of 1, 1/2 or 0 against one rival does to a rating, at full weight."""
    variance = own[1] ** 2 + TAU**2
    spread = sqrt(variance + sigma**2 + TAU**2 + 2 * BETA**2)
    expected = 1 / (1 + exp((skill - own[0]) / spread))
    return 40 * variance / spread * (score - expected)
