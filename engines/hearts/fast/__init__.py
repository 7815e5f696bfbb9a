"""The compiled half of the searching players, on bit masks. Importing its modules loads Numba."""
