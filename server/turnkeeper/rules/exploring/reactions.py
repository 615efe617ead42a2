"""How creatures take to the party: 2d6 on the book's own table."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from turnkeeper_protocol import commands as do
from turnkeeper_protocol.rolls import Modifier

from turnkeeper.engine.game import Game
from turnkeeper.engine.rulebook import Chapter, Kind
from turnkeeper.engine.state import Table
from turnkeeper.rules.shared.behind_the_screen import roll_for_a_row

from .meetings import note, others
from .tables import ReactionRow


def reactions_by(rows_of: Callable[[Table], Sequence[ReactionRow]], *, charisma: bool) -> Chapter:
    chapter = Chapter()

    @chapter.command(do.RollReaction, Kind.EDIT, gm_only=True, without="" if charisma else "speaker")
    def roll_reaction(game: Game, command: do.RollReaction) -> None:
        rows, meeting = rows_of(game), game.get("meeting")
        creatures = game.find_all(command.creatures) if command.creatures else others(game) if meeting else []
        speaker = game.sheet(game.find(command.speaker)) if command.speaker else None
        charm = game.book.figures.modifier(game, speaker, "cha") if speaker else 0
        bonuses = Modifier("CHA", charm), Modifier("declared", command.bonus)
        row = roll_for_a_row(game, rows, "2d6", "the reaction", *bonuses)
        for sheet in map(game.sheet, creatures if row.loyalty else ()):
            game.put(replace(sheet, loyalty=min(max(sheet.loyalty + row.loyalty, -1000), 1000)))
        if meeting and not command.creatures:
            note(game, reaction=row.name, hostile=row.hostile)
        game.result["reaction"] = row.name

    return chapter
