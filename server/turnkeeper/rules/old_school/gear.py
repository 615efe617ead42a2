"""A character's things: carrying and wearing them, identifying a magic one, and drinking a potion."""

from msgspec.structs import replace

from turnkeeper_protocol import commands as do
from turnkeeper_protocol.events import Acted, CreatureEdited
from turnkeeper_protocol.sheets import Item

from turnkeeper.engine import notation
from turnkeeper.engine.entities import Sheet
from turnkeeper.engine.game import Game
from turnkeeper.engine.rulebook import Chapter, Kind
from turnkeeper.engine.sight import TABLE
from turnkeeper.rules.shared.calls import Sequel, check_for
from turnkeeper.rules.shared.effects import Mend
from turnkeeper.rules.shared.encounter import on_its_turn
from turnkeeper.rules.shared.items import MAX_ITEMS, put_item, use_one
from turnkeeper.rules.shared.moments import Added, Edited
from turnkeeper.rules.shared.table import ruling_of
from turnkeeper.rules.shared.turn import can_act, has_its_action, use
from turnkeeper.rules.shared.words import named, one_of, only_the_gm, term

from .figures import calling_of, worn_ac
from .tables import tables

UNIDENTIFIED = "unidentified/"

chapter = Chapter()


@chapter.command(do.Carry, Kind.EDIT, actor="creature")
def carry(game: Game, command: do.Carry) -> None:
    creature = game.creature(command.creature)
    had = named(game.sheet(creature).items, command.item)
    given = {name: value for name in ("count", "slots", "packed") if (value := getattr(command, name)) is not None}
    item = replace(had or Item(command.item), **given)
    if had and had.packed != item.packed and game.encounter:
        game.hold_to("Packing or unpacking takes a turn of ten minutes, so it cannot be done in a fight.")
    put_item(game, game.sheet(creature), item)
    where = (
        f"{item.count} of {item.name}, {'packed' if item.packed else 'at the ready'}"
        if item.count
        else f"no {item.name}"
    )
    game.tell_known(creature, CreatureEdited(text=f"{creature.name} carries {where}.", creature=creature.id))


def _vet(game: Game, sheet: Sheet, former: Sheet) -> None:
    figures = tables(game)
    if sheet.calling and sheet.calling != former.calling:
        one_of(sheet.calling, figures.callings, "a class")
    if sheet.armour and sheet.armour != former.armour:
        one_of(sheet.armour, figures.armour, "a kind of armour")
    for weapon in set(sheet.weapons) - set(former.weapons):
        one_of(weapon, figures.weapons, "a weapon")


@chapter.on(Added)
def dress(game: Game, added: Added) -> None:
    creature = game.creature(added.creature)
    _vet(game, game.sheet(creature), Sheet(creature.id))
    if "ac" not in added.given:
        game.put(replace(creature, ac=worn_ac(game, game.sheet(creature))))


def rearm(game: Game, id: str, former: Sheet) -> None:
    """AC moves with armour, shield and DEX, and so keeps any bonus that it had beyond them."""
    creature = game.creature(id)
    sheet = game.sheet(creature)
    in_hand = tuple([each for each in creature.in_hand if each in sheet.weapons])
    game.put(replace(creature, ac=creature.ac + worn_ac(game, sheet) - worn_ac(game, former), in_hand=in_hand))


@chapter.on(Edited)
def dress_again(game: Game, edit: Edited) -> None:
    creature, former = game.creature(edit.before.id), game.base.sheet(edit.before)
    _vet(game, game.sheet(creature), former)
    rearm(game, creature.id, former if creature.ac == edit.before.ac else game.sheet(creature))


class Study(Sequel, frozen=True, tag="old_school.study"):
    item: str

    def run(self, game: Game) -> None:
        creature, key = game.creature(self.creature), UNIDENTIFIED + term(self.item)
        notes = {name: value for name, value in list(creature.notes.items())[-MAX_ITEMS:] if name != key}
        game.put(replace(creature, notes=notes if self.passed else notes | {key: game.sheet(creature).level}))
        text = f"{creature.name} {'identifies' if self.passed else 'can make nothing of'} {self.item}."
        game.tell_seen(creature, Acted(text=text, creature=creature.id, action="identify"))


@chapter.command(do.Identify, Kind.EDIT, actor="creature")
def identify(game: Game, command: do.Identify) -> None:
    creature = game.creature(command.creature)
    sheet = game.sheet(creature)
    if not game.eyes.gm:
        only_the_gm([("researched", command.researched)])
    calling = calling_of(game, sheet)
    if not (sheet.spells or (calling and calling.casts)):
        game.hold_to(f"Only a spellcaster can identify a magic item, and {creature.name} is none.")
    if not command.researched and creature.notes.get(UNIDENTIFIED + term(command.item), -1) >= sheet.level:
        game.hold_to(f"{creature.name} has failed at {command.item}, and needs research or a new level to try again.")
    game.then(
        replace(
            check_for(Study(command.item, creature=creature.id), "int", f"to identify {command.item}"),
            ruling=ruling_of(command),
        )
    )


@chapter.command(do.DrinkPotion, Kind.PLAY, actor="creature", able=[on_its_turn, can_act, has_its_action])
def drink_potion(game: Game, command: do.DrinkPotion) -> None:
    creature, drinker = game.creature(command.creature), game.find(command.target or command.creature)
    notation.check(command.healing, "args.healing")
    healing = command.healing or tables(game).potions[one_of(command.potion, tables(game).potions, "a potion")]
    use(game, creature, action=True)
    deed = "drinks" if drinker.id == creature.id else f"gives {TABLE.name(drinker)}"
    text = f"{creature.name} {deed} a potion of {command.potion}."
    game.tell_seen(creature, Acted(text=text, creature=creature.id, action="drink_potion"))
    use_one(game, creature, f"potion of {command.potion}")
    game.then(Mend(creature.id, healing, (drinker.id,)))
