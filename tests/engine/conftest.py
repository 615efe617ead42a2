from tests.rules.conftest import room

__all__ = ["room"]
