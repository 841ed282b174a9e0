"""The finder and the reader. Both take batches of 8-bit pictures, so that they carry their own
preparation into the files that ship."""

from collections.abc import Callable
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from advisor.photo.finder import CHANNELS, SCORE
from advisor.photo.reader import MORE_THAN_SIX

TYPICAL_WEIGHT = 0.06


def layer(inputs: int, outputs: int, size: int = 3, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, size, stride, (size - stride + 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.layer = layer(channels, channels)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.layer(features)


class Finder(nn.Module):
    """Gives the numbers of `advisor.photo.finder` for a picture whose sides are multiples of 16."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(3, 32, 6, 4), layer(32, 48, 4, 2), Residual(48))
        self.coarse = nn.Sequential(
            layer(48, 96, 4, 2),
            Residual(96),
            Residual(96),
            Residual(96),
            nn.Conv2d(96, 4 * 48, 1),
            nn.PixelShuffle(2),
        )
        self.joined = layer(48, 64)
        self.output = nn.Conv2d(64, CHANNELS, 1)
        self.output.bias.data[SCORE] = -4  # most cells hold no tile

    def forward(self, pictures: Tensor) -> Tensor:
        even = _with_even_contrast(pictures.permute(0, 3, 1, 2).float())
        with torch.autocast("cpu", enabled=self.training):
            fine = self.fine(even)
            joined = self.joined(fine + self.coarse(fine))
        return self.output(joined.float()).permute(0, 2, 3, 1)


def _with_even_contrast(pixels: Tensor) -> Tensor:
    """Measured nearby, so that a part of a large picture looks as it would alone."""

    def nearby(values: Tensor) -> Tensor:
        coarse = functional.avg_pool2d(values, 16)
        smooth = functional.avg_pool2d(coarse, 7, 1, 3, count_include_pad=False)
        return functional.interpolate(smooth, scale_factor=16, mode="bilinear")

    centred = pixels - nearby(pixels)
    return centred / (nearby(centred.abs().mean(1, keepdim=True)) * 1.5 + 6)


class Reader(nn.Module):
    """For a straightened crop: each half's number, whether it is a face, and a better box."""

    def __init__(self) -> None:
        super().__init__()
        self.halves = nn.Sequential(
            layer(3, 24, 4, 2),
            layer(24, 24),
            layer(24, 48, 4, 2),
            Residual(48),
            layer(48, 80, 4, 2),
            Residual(80),
            nn.Conv2d(80, 128, 5, stride=3, bias=False),  # once on each half
            nn.BatchNorm2d(128),
            nn.ReLU(inplace=True),
        )
        self.number = nn.Linear(128, MORE_THAN_SIX + 1)
        self.whole = nn.Sequential(nn.Linear(256, 128), nn.ReLU(), nn.Linear(128, 7))

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        pixels = crops.permute(0, 3, 1, 2).float()
        centred = pixels - pixels.mean((2, 3), keepdim=True)
        even = centred / (centred.abs().mean((1, 2, 3), keepdim=True) * 1.5 + 4)
        with torch.autocast("cpu", enabled=self.training):
            halves = self.halves(even)
        halves = halves.float().flatten(2).transpose(1, 2)
        whole = self.whole(halves.flatten(1))
        return self.number(halves), whole[:, 0], whole[:, 1:].reshape(-1, 3, 2) / 10


@torch.no_grad()
def load(network: nn.Module, path: Path, pictures: Tensor) -> None:
    """Take the weights of an exported network, to train on from them.

    The export folded each batch normalisation into its convolution. They are parted again so that
    the network answers as before, with the statistics of these pictures.
    """
    graph = onnx.load(path).graph
    arrays = {
        each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer
    }
    folded = [node.input[1:] for node in graph.node if node.op_type == "Conv"]
    modules = list(network.modules())
    convolutions = [at for at, module in enumerate(modules) if isinstance(module, nn.Conv2d)]
    hooks = []
    for at, (weight, bias) in zip(convolutions, folded, strict=True):
        if modules[at].bias is None:
            scale = arrays[weight].square().mean((1, 2, 3)).sqrt() / TYPICAL_WEIGHT + 1e-9
            modules[at].weight.copy_(arrays[weight] / scale[:, None, None, None])
            hooks.append(modules[at + 1].register_forward_pre_hook(_unfolding(scale, arrays[bias])))
    if isinstance(network, Reader):
        [weight] = (node.input[1] for node in graph.node if node.op_type == "MatMul")
        # An answer that the file does not have starts as its last one.
        rows = torch.arange(MORE_THAN_SIX + 1).clamp(max=len(arrays["number.bias"]) - 1)
        arrays["number.weight"] = arrays[weight].T[rows]
        arrays["number.bias"] = arrays["number.bias"][rows]
    network.load_state_dict(arrays, strict=False)
    network.eval()(pictures)
    for hook in hooks:
        hook.remove()


def _unfolding(scale: Tensor, bias: Tensor) -> Callable[[nn.BatchNorm2d, tuple[Tensor]], None]:
    def fit(norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
        norm.running_var, norm.running_mean = torch.var_mean(inputs[0], (0, 2, 3))
        norm.weight.copy_(scale * (norm.running_var + norm.eps).sqrt())
        norm.bias.copy_(bias + scale * norm.running_mean)

    return fit


def export(network: nn.Module, size: tuple[int, int], path: str) -> None:
    """Write a network for onnxruntime. The finder's pictures may have any size."""
    example = torch.zeros((2, size[1], size[0], 3), dtype=torch.uint8)
    free = {0: "count", 1: "height", 2: "width"} if isinstance(network, Finder) else {0: "count"}
    # The newer exporter writes the paths of the source files into the model.
    torch.onnx.export(
        network.eval(),
        (example,),
        path,
        input_names=["pictures"],
        dynamic_axes={"pictures": free},
        opset_version=17,
        dynamo=False,
    )
