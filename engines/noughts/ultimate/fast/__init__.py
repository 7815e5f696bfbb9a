"""The compiled parts of Ultimate: its rules, value network, search, TD learning and UCT."""
