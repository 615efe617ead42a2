"""The fault suite: tables play on three nodes while things break, and then everything is checked."""
