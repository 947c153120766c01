"""One game, from the deal to the standings. Classic is a race with one racer."""
