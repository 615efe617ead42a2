"""Who fights in every load test. They have hit points enough never to fall."""

PLAYERS, MONSTERS = 5, 7
SWORD = {"name": "Sword", "to_hit": 5, "damage": "1d8+3", "damage_type": "slashing"}
FIGHTER = {"hp": 1_000_000, "ac": 13, "attacks": [SWORD]}
