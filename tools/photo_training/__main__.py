"""`python -m tools.photo_training WORK` trains the networks that read photographs."""

from pathlib import Path

import click

from advisor.photo.runtime import TRAINED
from tools.photo_training.recipe import train


@click.command(epilog="WORK is a folder for scenes and checkpoints. A rerun goes on.")
@click.argument("work", type=Path)
@click.option("--seed", type=click.IntRange(0), default=1)
@click.option(
    "--effort", type=click.FloatRange(0.001), default=1.0, help="Scales scenes and steps."
)
@click.option("--start", type=Path, help="A folder of networks to go on from.")
@click.option("--output", type=Path, default=TRAINED, help="The folder for the two networks.")
def main(work: Path, seed: int, effort: float, start: Path | None, output: Path) -> None:
    """Train the finder and the reader of tiles on drawn scenes."""
    work = work / f"seed-{seed}-effort-{effort:g}"
    work.mkdir(parents=True, exist_ok=True)
    output.mkdir(parents=True, exist_ok=True)
    for stage, done, loss in train(seed, effort, start, work, output):
        click.echo(f"{stage} {done}" + (f": loss {loss:.3f}" if loss else ""))


if __name__ == "__main__":
    main()
