"""Room codes and seat tokens. Only a token's hash is stored.

Both are derived from a secret that the client holds, so a request that is sent again gets the same answer although the
server has kept nothing from which to give it.
"""

import base64
import hashlib
import hmac

CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
"""Without 0, O, 1, I and L, which people misread."""
CODE_LENGTH = 8


def _derive(secret: str, *purpose: str) -> bytes:
    return hmac.digest(secret.encode(), "\0".join(purpose).encode(), "sha256")


def derive_token(secret: str, *purpose: str) -> str:
    return base64.urlsafe_b64encode(_derive(secret, "token", *purpose)[:24]).decode()


def derive_code(secret: str, *purpose: str) -> str:
    number = int.from_bytes(_derive(secret, "code", *purpose))
    base = len(CODE_LETTERS)
    return "".join(CODE_LETTERS[number // base**place % base] for place in range(CODE_LENGTH))


def read_code(text: str) -> str | None:
    """A code as someone typed it, in any letter case and with any spaces or dashes."""
    code = "".join(text.replace("-", " ").split()).upper()
    return code if len(code) == CODE_LENGTH and all(letter in CODE_LETTERS for letter in code) else None


def hash_token(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
