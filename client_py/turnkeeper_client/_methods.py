"""A method for each command and query. Each takes its signature and its docstring from the protocol's own type."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine
from typing import Any, Concatenate, ParamSpec

from turnkeeper_protocol import commands as do
from turnkeeper_protocol import queries as ask

from ._record import Record

P = ParamSpec("P")


class Sender(ABC):
    @abstractmethod
    async def send(self, request: do.Command | ask.Query) -> Record: ...


def _method(kind: Callable[P, do.Command | ask.Query]) -> Callable[Concatenate[Sender, P], Coroutine[Any, Any, Record]]:
    async def method(self: Sender, /, *args: P.args, **kwargs: P.kwargs) -> Record:
        return await self.send(kind(*args, **kwargs))

    own = inspect.Parameter("self", inspect.Parameter.POSITIONAL_ONLY)
    signature = inspect.Signature([own, *inspect.signature(kind).parameters.values()], return_annotation=Record)
    method.__dict__["__signature__"], method.__doc__ = signature, kind.__doc__
    return method


class Methods(Sender):
    """Each gives the result, or raises `Refused` or `ConnectionFailed`."""

    add_condition = _method(do.AddCondition)
    add_creature = _method(do.AddCreature)
    answer = _method(do.Answer)
    attack = _method(do.Attack)
    cancel = _method(do.Cancel)
    check = _method(do.Check)
    claim = _method(do.Claim)
    contest = _method(do.Contest)
    damage = _method(do.Damage)
    dash = _method(do.Dash)
    delete_room = _method(do.DeleteRoom)
    disengage = _method(do.Disengage)
    edit_creature = _method(do.EditCreature)
    edit_journey = _method(do.EditJourney)
    edit_seat = _method(do.EditSeat)
    end_encounter = _method(do.EndEncounter)
    end_journey = _method(do.EndJourney)
    end_session = _method(do.EndSession)
    end_turn = _method(do.EndTurn)
    grant_temp_hp = _method(do.GrantTempHp)
    heal = _method(do.Heal)
    join_encounter = _method(do.JoinEncounter)
    leave_encounter = _method(do.LeaveEncounter)
    lock_room = _method(do.LockRoom)
    move = _method(do.Move)
    new_link = _method(do.NewLink)
    pass_time = _method(do.PassTime)
    pause = _method(do.Pause)
    redo = _method(do.Redo)
    remove_condition = _method(do.RemoveCondition)
    remove_creature = _method(do.RemoveCreature)
    remove_seat = _method(do.RemoveSeat)
    reorder = _method(do.Reorder)
    roll = _method(do.RollDice)
    save = _method(do.Save)
    say = _method(do.Say)
    set_clock = _method(do.SetClock)
    set_options = _method(do.SetOptions)
    set_role = _method(do.SetRole)
    set_standing = _method(do.SetStanding)
    set_turn = _method(do.SetTurn)
    settle_trouble = _method(do.SettleTrouble)
    spend = _method(do.Spend)
    stabilize = _method(do.Stabilize)
    stand_up = _method(do.StandUp)
    start_encounter = _method(do.StartEncounter)
    start_journey = _method(do.StartJourney)
    start_session = _method(do.StartSession)
    travel_leg = _method(do.TravelLeg)
    undo = _method(do.Undo)

    bestiary = _method(ask.SearchBestiary)
    describe = _method(ask.Describe)
    history = _method(ask.History)
    preview = _method(ask.Preview)
    read_dice = _method(ask.ReadDice)
