"""Going without air. Its three stages are conditions, and taking the condition off is reaching air."""

from msgspec.structs import replace

from turnkeeper_protocol.campaign_events import UpkeepChanged

from turnkeeper.engine.entities import Condition, Creature
from turnkeeper.engine.game import Altered, Game
from turnkeeper.engine.rulebook import Chapter
from turnkeeper.rules.shared.clock import MINUTE
from turnkeeper.rules.shared.conditions import affected, end_named, held, inflict, with_condition
from turnkeeper.rules.shared.moments import Downed, TimeMoved, TurnBegan
from turnkeeper.rules.shared.words import counted

from ..figures import modifier
from .tables import campaign

HOLDING, CHOKING, SUFFOCATING = "holding breath", "choking", "suffocating"

chapter = Chapter()


def _tell(game: Game, creature: Creature, text: str) -> None:
    game.tell_known(creature, UpkeepChanged(text=f"{creature.name} {text}.", creature=creature.id))


def _choking(game: Game, creature: Creature, condition: Condition, since: int) -> Condition:
    """Its `stage` is the turns that it has left, and `due` is for when there are no turns."""
    rounds = max(modifier(game.sheet(creature), "con"), 1)
    _tell(game, creature, f"has {counted(rounds, 'round')} to reach air")
    return replace(condition, stage=rounds, due=since + rounds * game.book.round_seconds)


def _suffocate(game: Game, id: str) -> None:
    end_named(game, game.creature(id), CHOKING)
    inflict(game, game.creature(id), Condition(SUFFOCATING))
    _black_out(game, game.creature(id))


def _black_out(game: Game, creature: Creature) -> None:
    if held(creature, SUFFOCATING) and creature.status in ("up", "stable"):
        game.put(replace(creature, status="up", hp=0))
        game.announce(Downed(creature.id, excess=0, critical=False))


@chapter.on(Altered)
def draw_breath(game: Game, altered: Altered) -> None:
    creature, needs = game.creature(altered.creature), campaign(game).needs
    if (holding := held(creature, HOLDING)) and not holding.due:
        minutes = needs.breath_minutes + modifier(game.sheet(creature), "con")
        seconds = max(minutes * MINUTE, needs.least_breath_seconds)
        game.put(with_condition(creature, replace(holding, due=game.clock.seconds + seconds)))
        span = counted(seconds, "second") if seconds % MINUTE else counted(seconds // MINUTE, "minute")
        _tell(game, creature, f"has breath for {span}")
    elif (choking := held(creature, CHOKING)) and not choking.due:
        game.put(with_condition(creature, _choking(game, creature, choking, game.clock.seconds)))
    elif not held(altered.before, SUFFOCATING):
        _black_out(game, creature)


@chapter.on(TimeMoved)
def run_out_of_air(game: Game, time: TimeMoved) -> None:
    fighting = game.encounter.order if game.encounter else ()
    for creature in affected(game):
        if creature.status == "dead":
            continue
        if (holding := held(creature, HOLDING)) and 0 < holding.due <= time.now:
            end_named(game, creature, HOLDING)
            inflict(game, game.creature(creature.id), _choking(game, creature, Condition(CHOKING), holding.due))
        choking = held(game.creature(creature.id), CHOKING)
        # In a fight its own turns count its rounds, unless the GM moves the clock by more than one.
        by_turns = creature.id in fighting and time.seconds <= game.book.round_seconds
        if choking and 0 < choking.due <= time.now and not by_turns:
            _suffocate(game, creature.id)


@chapter.on(TurnBegan)
def gasp(game: Game, turn: TurnBegan) -> None:
    creature = game.creature(turn.creature)
    if (choking := held(creature, CHOKING)) and choking.stage:
        game.put(with_condition(creature, replace(choking, stage=choking.stage - 1)))
    elif choking:
        _suffocate(game, creature.id)
