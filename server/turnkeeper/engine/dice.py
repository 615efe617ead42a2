"""Rolls an expression, with faces from wherever the caller gets them."""

from collections.abc import Callable
from operator import attrgetter

from msgspec.structs import replace

from turnkeeper_protocol.rolls import Die, Roll

from .notation import MAX_EXTRA_DICE, Expression, Node, Pool

Throw = Callable[[int], Die]
_face = attrgetter("face")


def roll(expression: Expression, throw: Throw) -> tuple[int, tuple[Die, ...]]:
    """The total, and every die in the order thrown."""
    if expression.bonus is not None:
        plain = tuple(map(throw, expression.sides))
        return sum(map(_face, plain), expression.bonus), plain
    dice: list[Die] = []

    def value(pool: Pool) -> int:
        thrown = _throw_pool(pool, throw)
        dice.extend(thrown)
        return sum([die.face for die in thrown if not die.dropped])

    return _total(expression.root, value), tuple(dice)


def dice_maximum(expression: Expression) -> int:
    """What the dice add to the total when each shows its highest face."""
    highest = _total(expression.root, lambda pool: (pool.keep or pool.count) * pool.sides)
    return highest - flat_part(expression)


def bounds(expression: Expression) -> tuple[int, int]:
    """The totals with every die at 1, and with every die at its highest face."""
    ends = (
        _total(expression.root, lambda pool: pool.keep or pool.count),
        dice_maximum(expression) + flat_part(expression),
    )
    return min(ends), max(ends)


def flat_part(expression: Expression) -> int:
    return _total(expression.root, lambda _: 0)


def in_words(shown: Roll) -> str:
    """The working of a roll, such as "1d6+2: 4; Bless +1". A dropped die is in brackets."""
    text = ", ".join([f"({die.face})" if die.dropped else str(die.face) for die in shown.dice])
    if shown.dice and shown.dice[0].entered:
        entered = [str(die.face) for die in shown.dice if die.entered]
        text += " entered" if len(entered) == len(shown.dice) else f"; only {', '.join(entered)} entered"
    if shown.expr:
        text = f"{shown.expr}: {text}" if text else shown.expr
    for modifier in shown.modifiers:
        text += f"; {modifier.source} {modifier.value:+}"
    if shown.advantage:
        text += f"; advantage: {', '.join(shown.advantage)}"
    if shown.disadvantage:
        text += f"; disadvantage: {', '.join(shown.disadvantage)}"
    return text


def _total(node: Node, value: Callable[[Pool], int]) -> int:
    if isinstance(node, int):
        return node
    if isinstance(node, Pool):
        return value(node)
    left, right = _total(node.left, value), _total(node.right, value)
    if node.sign == "+":
        return left + right
    if node.sign == "-":
        return left - right
    return left * right if node.sign == "*" else left // right


def _throw_pool(pool: Pool, throw: Throw) -> list[Die]:
    dice = [throw(pool.sides) for _ in range(pool.count)]
    if pool.reroll or pool.explode:
        rerolled: set[int] = set()
        for index, die in enumerate(dice):  # The list grows as it is walked, so new dice get their turn too.
            if len(dice) == pool.count + MAX_EXTRA_DICE:
                break
            if die.face in pool.reroll and not (pool.once and index in rerolled):
                dice[index] = replace(die, dropped=True)
                rerolled.add(len(dice))
                dice.append(throw(pool.sides))
            elif pool.explode and die.face == pool.sides:
                dice.append(throw(pool.sides))
    if pool.keep is not None:
        standing = [index for index, die in enumerate(dice) if not die.dropped]
        standing.sort(key=lambda index: dice[index].face, reverse=not pool.lowest)
        for index in standing[pool.keep :]:
            dice[index] = replace(dice[index], dropped=True)
    return dice
