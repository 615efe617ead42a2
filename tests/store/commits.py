"""Commits whose head, entry and receipt follow from their `seq`."""

from turnkeeper.store.base import Commit, Write


def commit(room, seq, entities=None, shelf=None, *, seat="s", id="", expect=None):
    write = Write(1, seq, f"{seq}.x", b"\x00\xff%d" % seq, entities or {}, shelf or {}, b"receipt %d" % seq)
    return Commit(room, (f"{seq - 1}.x" if seq > 1 else "") if expect is None else expect, write, seat, id)
