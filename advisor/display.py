"""How a result shows itself.

A result lies below the views, which import it. So its methods import their views late, and
`pyproject.toml` names each such import as an exception to the layers.
"""

from collections.abc import Iterable

Blocks = Iterable[object]  # of the kinds in `views/blocks.py`


class Displayed:
    """A result that prints as it does in the terminal, and draws itself in a notebook."""

    def _blocks(self) -> Blocks:
        raise NotImplementedError

    def __str__(self) -> str:
        from advisor.views.terminal import plain_text

        return plain_text(self._blocks())

    def _repr_html_(self) -> str:
        from advisor.views.html.render import sheet

        return str(sheet(self._blocks()))
