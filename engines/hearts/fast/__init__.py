"""The compiled loops behind `search.py` and `training.py`. Importing these modules loads Numba."""
