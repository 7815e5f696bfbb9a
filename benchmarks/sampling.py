"""The uncertainty that every benchmark reports."""

from statistics import stdev


def standard_error(samples):
    """Of the samples' mean."""
    return stdev(samples) / len(samples) ** 0.5
