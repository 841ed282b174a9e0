"""`python -m tools.photo_training WORK` trains the networks that read photographs."""

from pathlib import Path
from typing import Annotated

import typer

from advisor.photo.runtime import TRAINED
from tools.photo_training.recipe import train


def main(
    work: Annotated[Path, typer.Argument(help="For scenes and checkpoints. A rerun goes on.")],
    seed: Annotated[int, typer.Option(min=0)] = 1,
    effort: Annotated[float, typer.Option(min=0.001, help="Scales scenes and steps.")] = 1.0,
    start: Annotated[Path | None, typer.Option(help="A folder of networks to go on from.")] = None,
    output: Annotated[Path, typer.Option(help="The folder for the two networks.")] = TRAINED,
) -> None:
    """Train the finder and the reader of tiles on drawn scenes."""
    work = work / f"seed-{seed}-effort-{effort:g}"
    work.mkdir(parents=True, exist_ok=True)
    output.mkdir(parents=True, exist_ok=True)
    for stage, done, loss in train(seed, effort, start, work, output):
        typer.echo(f"{stage} {done}" + (f": loss {loss:.3f}" if loss else ""))


if __name__ == "__main__":
    typer.run(main)
