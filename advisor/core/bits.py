"""Bit sets, and the `Quad`: a tuple with a number for each of up to four seats or sides."""

from advisor.core.jit import inline

Quad = tuple[int, int, int, int]
ZEROS: Quad = (0, 0, 0, 0)


def popcount(mask: int) -> int:
    """How many bits are set."""
    return int(mask).bit_count()


def lowest(mask: int) -> int:
    """The index of the lowest set bit of a mask that is not empty."""
    return int(mask & -mask).bit_length() - 1


def replaced(items: tuple[int, ...], index: int, value: int) -> tuple[int, ...]:
    """A copy of a tuple of any length with one item replaced."""
    return (*items[:index], value, *items[index + 1 :])


@inline
def nth(mask: int, n: int) -> int:
    """The index of set bit number `n`, counting from 0."""
    for _ in range(n):
        mask &= mask - 1
    return lowest(mask)


@inline
def pick(quad: Quad, index: int) -> int:
    """`quad[index]`, with no jump table and no bounds check."""
    first, second, third, fourth = quad
    low = second if index & 1 else first
    high = fourth if index & 1 else third
    return high if index & 2 else low


@inline
def put(quad: Quad, index: int, value: int) -> Quad:
    """A copy of `quad` with one item replaced."""
    return (
        value if index == 0 else quad[0],
        value if index == 1 else quad[1],
        value if index == 2 else quad[2],
        value if index == 3 else quad[3],
    )


@inline
def add(quad: Quad, index: int, amount: int) -> Quad:
    """A copy of `quad` with one item increased."""
    return put(quad, index, pick(quad, index) + amount)
