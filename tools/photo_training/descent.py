"""The losses, and the loop that lowers them."""

from collections.abc import Callable, Iterator
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from advisor.photo.finder import BOX, SCORE, STANDS
from tools.photo_training.examples import FinderBatch, ReaderBatch

RATE = 2.5e-3
WEIGHT_DECAY = 0.05
WARM_UP = 60  # steps
COOLING = 0.45  # the last share of the steps, over which the rate falls to nothing
SAVE_EVERY = 200


def finder_loss(finder: nn.Module, batch: FinderBatch) -> Tensor:
    pictures, wanted, counts, weights = map(torch.from_numpy, batch)
    said = finder(pictures)
    score, wanted_score = said[..., SCORE], wanted[..., SCORE]
    # Cells that are nearly right count for little, or the empty ones would drown the rest.
    focus = (score.sigmoid() - wanted_score).abs() * counts
    finding = (_surprise(score, wanted_score) * focus).sum()
    outline = (said[..., BOX] - wanted[..., BOX]).abs().sum(-1)
    pose = _surprise(said[..., STANDS], wanted[..., STANDS])
    return (finding + ((outline + pose / 2) * weights).sum()) / (weights.sum() + 1)


def reader_loss(reader: nn.Module, batch: ReaderBatch) -> Tensor:
    crops, is_face, halves, changes = map(torch.from_numpy, batch)
    numbers, face, change = reader(crops)
    reading = functional.cross_entropy(numbers.transpose(1, 2), halves, reduction="none").sum(1)
    outline = (change - changes.float()).abs().sum((1, 2))
    return ((reading + outline) * is_face + 1.5 * _surprise(face, is_face.float())).mean()


def _surprise(logits: Tensor, wanted: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none")


class Muon(torch.optim.Optimizer):
    """Momentum, with each layer's step made orthogonal. PyTorch's own takes no convolutions."""

    def __init__(self, weights: list[nn.Parameter]) -> None:
        super().__init__(weights, {"lr": RATE})

    @torch.no_grad()
    def step(self) -> None:
        rate = self.param_groups[0]["lr"]
        for weight in self.param_groups[0]["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            momentum.lerp_(weight.grad, 0.08)
            step = weight.grad.lerp(momentum, 0.92).flatten(1)
            values, vectors = torch.linalg.eigh(step @ step.T)
            scales = (values.clamp(min=0) + values[-1] * 1e-5 + 1e-20).rsqrt()
            step = (vectors * scales) @ vectors.T @ step
            weight.mul_(1 - rate * WEIGHT_DECAY)
            weight.sub_(step.view(weight.shape), alpha=rate * 0.2 * max(step.shape) ** 0.5)


def descend(
    network: nn.Module, loss_at: Callable[[int], Tensor], steps: int, checkpoint: Path
) -> Iterator[tuple[int, float]]:
    """Train, going on from the checkpoint if there is one. Yields the step and the mean loss."""
    network.to(memory_format=torch.channels_last).train()
    inner = [p for p in network.parameters() if p.ndim > 1 and p.shape[0] > 16 and p.shape[1] > 3]
    others = [p for p in network.parameters() if all(p is not weight for weight in inner)]
    optimizers = [Muon(inner), torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=0.01)]
    parts, done = [network, *optimizers], 0
    if checkpoint.exists():
        done, states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    losses = []
    for step in range(done + 1, steps + 1):
        loss = loss_at(step)
        network.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        rate = RATE * min(step / WARM_UP, 1, (steps + 1 - step) / (steps * COOLING))
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = rate
            optimizer.step()
        losses.append(loss.item())
        if step % SAVE_EVERY == 0 or step == steps:
            unfinished = checkpoint.with_suffix(".part")
            torch.save((step, [part.state_dict() for part in parts]), unfinished)
            unfinished.replace(checkpoint)
            yield step, sum(losses) / len(losses)
            losses.clear()
