"""`python -m advisor.photo.training WORK` makes the weights that ship again."""

from pathlib import Path
from typing import Annotated

import typer

from advisor.photo.training.recipe import train

TRAINED = Path(__file__).parent.parent / "trained"


def main(
    work: Annotated[Path, typer.Argument(help="For scenes and checkpoints. A rerun goes on.")],
    seed: Annotated[int, typer.Option(min=0)] = 1,
    effort: Annotated[float, typer.Option(min=0.001, help="Scales scenes and steps.")] = 1.0,
    output: Annotated[Path, typer.Option(help="The folder for the two networks.")] = TRAINED,
) -> None:
    """Train the finder and the reader of tiles on drawn scenes."""
    work = work / f"seed-{seed}-effort-{effort:g}"
    work.mkdir(parents=True, exist_ok=True)
    output.mkdir(parents=True, exist_ok=True)
    for stage, done, loss in train(seed, effort, work, output):
        typer.echo(f"{stage} {done}" + (f": loss {loss:.3f}" if loss else ""))


if __name__ == "__main__":
    typer.run(main)
