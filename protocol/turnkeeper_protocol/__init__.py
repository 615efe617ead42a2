"""The Turnkeeper wire protocol as types: frames, commands, queries, events, entities, errors and codecs."""
