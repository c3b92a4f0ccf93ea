"""Answers for the tests of package chance, from its documentation and Python's fractions.

Usage: python oracle.py > oracle.json
"""
import json
import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from itertools import permutations, product

WORD = 2**64


def splitmix(seed: int) -> int:
    z = (seed + 0x9E3779B97F4A7C15) % WORD
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % WORD
    z = (z ^ z >> 27) * 0x94D049BB133111EB % WORD
    return z ^ z >> 31


def wy(s: int, k: int) -> int:
    x = (s + k * 0x2D358DCCAA6C78A5) % WORD
    high, low = divmod(x * (x ^ 0x8BB84B93962EACC9), WORD)
    return high ^ low


class Dice:
    def __init__(self, seed: int, trial: int) -> None:
        self.start, self.used = wy(splitmix(seed), trial), 0

    def word(self) -> int:
        self.used += 1
        return wy(self.start, self.used - 1)

    def int_n(self, n: int) -> int:
        while True:
            draw, rest = divmod(self.word() * n, WORD)
            if rest >= WORD % n:
                return draw

    def weighted(self, *weights: int) -> int:
        draw = self.int_n(sum(weights))
        return next(i for i in range(len(weights)) if sum(weights[: i + 1]) > draw)

    def perm(self, n: int) -> list[int]:
        order = list(range(n))
        for i in range(n - 1, 0, -1):
            j = self.int_n(i + 1)
            order[i], order[j] = order[j], order[i]
        return order

    def uniform(self) -> float:
        return (self.word() >> 12) / 2**52

    def normal(self) -> float:
        while True:
            x, y = 2 * self.uniform() - 1, 2 * self.uniform() - 1
            if 0 < (s := x * x + y * y) < 1:
                return x * math.sqrt(-2 * math.log(s) / s)


def draws(d: Dice) -> dict[str, list]:
    whole = [d.int_n(6), d.int_n(3 * 2**61), d.int_n(3 * 2**61), d.weighted(3, 0, 5, 2), *d.perm(5)]
    return {"Whole": whole, "Floats": [d.uniform(), -math.log(1 - d.uniform()), d.normal()]}


def shares(cases: Iterable[tuple[Hashable, Fraction | int]]) -> dict[str, str]:
    total: Counter = Counter()
    for outcome, weight in cases:
        total[outcome] += weight
    return {str(outcome): str(Fraction(weight) / total.total()) for outcome, weight in sorted(total.items())}


def over(cases: Iterable, outcome: Callable) -> dict[str, str]:
    return shares((outcome(case), 1) for case in cases)


def hired(ranks: tuple[int, ...]) -> int:
    return next((rank for rank in ranks[2:] if rank > max(ranks[:2])), ranks[-1])


def urn(red: int, blue: int, left: int, chance: Fraction) -> Iterable[tuple[int, Fraction]]:
    """Polya's urn, in which each ball that is drawn brings 1,000 more of its colour."""
    if left == 0:
        yield red, chance
    else:
        yield from urn(red + 1000, blue, left - 1, chance * Fraction(red, red + blue))
        yield from urn(red, blue + 1000, left - 1, chance * Fraction(blue, red + blue))


DIE = range(1, 7)
print(json.dumps({
    "Draws": [draws(Dice(-7, trial)) for trial in range(12)],
    "Exact": {
        "secretary": over(permutations(range(7)), hired),
        "best three of four dice": over(product(DIE, repeat=4), lambda dice: sum(dice) - min(dice)),
        "dice, given a six": over((dice for dice in product(DIE, repeat=3) if 6 in dice), sum),
        "a die of dice": shares((sum(dice), Fraction(1, 6**n)) for n in range(1, 5) for dice in product(DIE, repeat=n)),
        "urn": shares(urn(7, 13, 12, Fraction(1))),
    },
}))
