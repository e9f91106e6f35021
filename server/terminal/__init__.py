"""Games in the terminal: the board, the ways to read a player, and the games themselves."""
