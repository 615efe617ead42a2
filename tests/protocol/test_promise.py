import copy
import json

import pytest

from scripts.generate import promise

NOW = promise.take()
TEXT, NUMBER, NULL = {"type": "string"}, {"type": "integer"}, {"type": "null"}
ATTACK = "turnkeeper_client.Table.attack"


def test_nothing_that_a_client_relies_on_has_changed():
    found = promise.breaks(json.loads(promise.SNAPSHOT.read_bytes()), NOW)
    assert not found, (
        "These would break existing clients:\n  " + "\n  ".join(found) + "\n"
        "If none of it has been released, `make snapshot` takes the snapshot again."
    )


class Change:
    """An edit to a copy of today's protocol and SDK."""

    def __init__(self):
        self.snapshot = copy.deepcopy(NOW)
        self.types, self.sdk = self.snapshot["types"], self.snapshot["sdk"]

    def field(self, path):
        type, field = path.split(".")
        return self.types[type]["properties"][field]

    def put(self, path, schema, required=False):
        type, field = path.split(".")
        self.types[type]["properties"][field] = schema
        self.types[type].get("required", []).extend([field] * required)

    def drop(self, path):
        type, field = path.split(".")
        del self.types[type]["properties"][field]

    def drop_case(self, type, text):
        self.types[type]["oneOf"] = [each for each in self.types[type]["oneOf"] if text not in json.dumps(each)]

    def add_form_of_seat(self, *required):
        self.types["Ghost"] = {"type": "object", "properties": dict.fromkeys(required, TEXT), "required": [*required]}
        forms = self.types["View"]["patternProperties"]
        forms["^seat/.+$"] = {"anyOf": [forms["^seat/.+$"], {"$ref": "#/$defs/Ghost"}]}


BREAKING = {
    "CommandFrame no longer takes say": lambda c: c.drop_case("CommandFrame", '"say"'),
    "SayArgs.to is gone": lambda c: c.drop("SayArgs.to"),
    "SayArgs.mood has become required": lambda c: c.put("SayArgs.mood", TEXT, required=True),
    "SayArgs.text has a stricter maxLength": lambda c: c.field("SayArgs.text").update(maxLength=10),
    "SayArgs.text has a stricter pattern": lambda c: c.field("SayArgs.text").update(pattern="^a"),
    "SayArgs.text has a stricter enum": lambda c: c.put("SayArgs.text", {"enum": ["yes"]}),
    "SayArgs.text no longer takes string": lambda c: c.put("SayArgs.text", NUMBER),
    "MoveArgs.leave[] has a stricter minLength": lambda c: c.field("MoveArgs.leave")["items"].update(minLength=5),
    "RollArgs.secret has another default": lambda c: c.field("RollArgs.secret").update(default=True),
    "JoinFrame.role has lost the value 'player'": lambda c: c.field("JoinFrame.role")["enum"].remove("player"),
    "GameEvent has lost SaidEvent": lambda c: c.drop_case("GameEvent", "/SaidEvent"),
    "SaidEvent.type has lost the value 'said'": lambda c: c.put("SaidEvent.type", {"const": "spoke"}),
    "SaidEvent.message is gone": lambda c: c.drop("SaidEvent.message"),
    "SaidEvent.message may now be left out": lambda c: c.types["SaidEvent"]["required"].remove("message"),
    "SeatView.name may now be null": lambda c: c.put("SeatView.name", {"anyOf": [TEXT, NULL]}),
    "EncounterView.round may now be number": lambda c: c.put("EncounterView.round", {"type": "number"}),
    "EncounterView.order[] may now be integer": lambda c: c.field("EncounterView.order").update(items=NUMBER),
    "HistoryPage.before is gone": lambda c: c.drop("HistoryPage.before"),
    "View.encounter is gone": lambda c: c.drop("View.encounter"),
    "View.^seat/.+$ may now be Ghost": lambda c: c.add_form_of_seat("name"),
    "ErrorCode has lost the value 'stale'": lambda c: c.types["ErrorCode"]["enum"].remove("stale"),
    "CloseCode has lost the value 4404": lambda c: c.types["CloseCode"]["enum"].remove(4404),
    "Roll is gone": lambda c: c.types.pop("Roll"),
    "turnkeeper.v1.json is gone": lambda c: c.snapshot["subprotocols"].remove("turnkeeper.v1.json"),
    "turnkeeper_client.Table.sync is gone": lambda c: c.sdk.pop("turnkeeper_client.Table.sync"),
    "turnkeeper_client.Table.view is gone": lambda c: c.sdk.pop("turnkeeper_client.Table.view"),
    f"{ATTACK} no longer takes turn": lambda c: c.sdk[ATTACK]["keywords"].remove("turn"),
    f"{ATTACK} now requires bonus": lambda c: c.sdk[ATTACK]["required"].append("bonus"),
    f"{ATTACK} no longer starts with": lambda c: c.sdk[ATTACK]["positional"].reverse(),
    "Dismissed is no longer a ConnectionFailed": lambda c: c.sdk["turnkeeper_client.Dismissed"]["bases"].pop(0),
}
ADDING = {
    "a command": lambda c: c.types["CommandFrame"]["oneOf"].append({"properties": {"do": {"const": "dance"}}}),
    "an optional argument": lambda c: c.put("SayArgs.mood", TEXT),
    "a wider limit": lambda c: c.field("SayArgs.text").update(maxLength=10**6),
    "an argument made optional": lambda c: c.types["SayArgs"]["required"].clear(),
    "another form of an argument": lambda c: c.put("SayArgs.text", {"anyOf": [c.field("SayArgs.text"), NULL]}),
    "an event": lambda c: c.types["GameEvent"]["oneOf"].append({"$ref": "#/$defs/OmenEvent"}),
    "a frame": lambda c: c.types["ServerFrame"]["oneOf"].append({"$ref": "#/$defs/FanfareFrame"}),
    "an entity": lambda c: c.put("View.weather", {"$ref": "#/$defs/Weather"}),
    "a field of an entity": lambda c: c.put("SeatView.colour", TEXT, required=True),
    "a fuller form of an entity": lambda c: c.add_form_of_seat(*NOW["types"]["SeatView"]["required"], "colour"),
    "a value of an enum": lambda c: c.field("SeatView.role")["enum"].append("oracle"),
    "an error code": lambda c: c.types["ErrorCode"]["enum"].append("cursed"),
    "a method": lambda c: c.sdk.update({"turnkeeper_client.Table.dance": {}}),
    "an optional parameter": lambda c: c.sdk[ATTACK]["positional"].insert(3, "style"),
}


@pytest.mark.parametrize("finding", BREAKING)
def test_a_breaking_change_is_found(finding):
    BREAKING[finding](change := Change())
    assert any(finding in each for each in promise.breaks(NOW, change.snapshot))


@pytest.mark.parametrize("addition", ADDING)
def test_an_addition_passes(addition):
    ADDING[addition](change := Change())
    assert change.snapshot != NOW
    assert promise.breaks(NOW, change.snapshot) == []
