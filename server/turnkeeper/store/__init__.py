"""Where rooms are kept. A store knows bytes and heads, and nothing of the game."""
