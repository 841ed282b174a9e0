"""A photograph's reading in a notebook."""

from advisor.photo.reading import PhotoReading
from advisor.views.html.sheet import sheet
from advisor.views.markup import Markup, tag
from advisor.views.svg.photo import photo_svg


def photo_html(reading: PhotoReading) -> Markup:
    photos = (photo_svg(reading, index) for index in range(len(reading.pictures)))
    return sheet(None, photos, tag("pre", str(reading), style="white-space: pre-wrap"))
