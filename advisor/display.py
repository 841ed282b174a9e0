"""How a result shows itself.

A result lies below the views, which import it. So its methods import their views late, and
`pyproject.toml` names each such import as an exception to the layers.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from advisor.views.blocks import Block

Blocks: TypeAlias = Iterable["Block"]


class Displayed:
    """A result that prints as it does in the terminal, and draws itself in a notebook."""

    def _blocks(self) -> Blocks:
        raise NotImplementedError

    def __str__(self) -> str:
        return "".join(block.text() for block in self._blocks())

    def _repr_html_(self) -> str:
        return "".join(block.html() for block in self._blocks())
