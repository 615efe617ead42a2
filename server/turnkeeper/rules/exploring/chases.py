"""Shaking off pursuit with a ruse, whose chance goes by the pursuers' wits."""

from collections.abc import Callable, Mapping
from typing import get_args

from turnkeeper_protocol.sheets import Wits
from turnkeeper_protocol.values import Strict

from turnkeeper.engine.game import Game
from turnkeeper.engine.rulebook import Chapter
from turnkeeper.engine.state import Table
from turnkeeper.rules.shared.behind_the_screen import in_six
from turnkeeper.rules.shared.words import one_of

from .meetings import end_the_chase, meeting_of, others, tell_of_it
from .moments import Fleeing
from .tables import InSix


class Ruse(Strict, frozen=True):
    text: str
    lead_over: int = -1
    intelligent: InSix | None = None
    semi_intelligent: InSix | None = None
    unintelligent: InSix | None = None


def ruse_menu(ruses: Mapping[str, Ruse]) -> dict[str, object]:
    return {"ruses": {name: ruse.text for name, ruse in ruses.items()}}


def ruses_by(ruses_of: Callable[[Table], Mapping[str, Ruse]]) -> Chapter:
    chapter = Chapter()

    @chapter.on(Fleeing)
    def try_a_ruse(game: Game, fleeing: Fleeing) -> None:
        """The sharpest of the pursuers leads them."""
        if fleeing.outdoors or fleeing.command.ruse is None:
            return
        ruse, lead = ruses_of(game)[one_of(fleeing.command.ruse, ruses_of(game), "a ruse")], meeting_of(game).distance
        if lead <= ruse.lead_over:
            game.hold_to(f"That takes a lead of more than {ruse.lead_over} feet, and the party has {lead}.")
        tell_of_it(game, lambda _: f"{ruse.text}: the party tries it.")
        wits = min([game.sheet(each).wits for each in others(game)], key=get_args(Wits).index, default="unintelligent")
        chance = getattr(ruse, wits)
        end_the_chase(
            game, escaped=chance is not None and in_six(game, chance + fleeing.command.bonus, "the chase ends")
        )

    return chapter
