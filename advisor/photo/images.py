"""From a file or its bytes to an upright picture of a size that is quick to read."""

import io
import warnings
from contextlib import suppress
from os import PathLike
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from advisor.photo.host import LONGEST_SIDE, MAX_BYTES, MAX_MEGABYTES, PhotoError, Source
from advisor.text.grammar import quoted

MAX_PIXELS = 65_000_000  # a phone's 64 megapixels are a little over 64 million
MAX_SIDE = 20_000  # each row costs memory, however short it is
FORMATS = ("JPEG", "PNG", "WEBP", "AVIF")
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")


class OpenedPhoto:
    """A `Photo` that Pillow has decoded."""

    def __init__(self, image: Image.Image, scale: float) -> None:
        self.image, self.size, self.scale = image, image.size, scale

    def pixels(self, size: tuple[int, int]) -> np.ndarray:
        return np.asarray(self.image.resize(size, Image.Resampling.BICUBIC, reducing_gap=2))

    async def jpeg(self, part: tuple[int, int, int, int], longest: int) -> bytes:
        image, file = self.image.crop(part), io.BytesIO()
        image.thumbnail((longest, longest))
        image.save(file, "JPEG", quality=80)
        return file.getvalue()


def open_photo(source: Source) -> OpenedPhoto:
    data = _bytes_of(source)
    if len(data) > MAX_BYTES:
        raise PhotoError("photo.file.too-large", megabytes=MAX_MEGABYTES)
    try:
        with warnings.catch_warnings(action="ignore"):  # about broken EXIF data, or a huge size
            return _decoded(data)
    except Image.DecompressionBombError:
        raise PhotoError("photo.file.too-many-pixels", millions=MAX_PIXELS // 10**6) from None
    except UnidentifiedImageError:
        if data[4:8] == b"ftyp" and data[8:12] in _HEIC_BRANDS:
            raise PhotoError("photo.file.heic") from None
        raise PhotoError("photo.file.no-photo") from None
    except PhotoError:
        raise
    except (OSError, SyntaxError, ValueError, RuntimeError):  # Pillow's decoders raise all of these
        raise PhotoError("photo.file.damaged") from None


def _bytes_of(source: Source) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if not isinstance(source, str | PathLike):
        raise PhotoError("commands.api.photo", type=type(source).__name__)
    try:
        with Path(source).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise PhotoError("photo.file.unreadable", path=quoted(source, 200), reason=reason) from None


def _decoded(data: bytes) -> OpenedPhoto:
    image: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS)
    if image.width * image.height > MAX_PIXELS:
        raise Image.DecompressionBombError
    longest = max(image.size)
    if longest > MAX_SIDE:
        raise PhotoError("photo.file.too-long", pixels=MAX_SIDE)
    shrink = max(1, longest / LONGEST_SIDE)
    # A JPEG decodes several times faster at a half or a quarter of its size.
    image.draft("RGB", (round(image.width / shrink) or 1, round(image.height / shrink) or 1))
    if image.mode == "I;16":  # which a conversion would clip to white
        image = image.point(lambda level: level / 256)
    if image.mode != "RGB":
        image = image.convert("RGB")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.BILINEAR)
    with suppress(Exception):  # it turns the picture, and only then may fail on a mistyped tag
        ImageOps.exif_transpose(image, in_place=True)
    image.info.clear()  # where and when it was taken must not reach a saved notebook
    return OpenedPhoto(image, longest / max(image.size))
