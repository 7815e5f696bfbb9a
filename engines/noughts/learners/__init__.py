"""The four learning rules, one to a module. `memory.py` has their base class."""
