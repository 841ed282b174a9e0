"""Blocks as the regions of the phone's page. A control is a form, which `app.js` sends back."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby
from typing import Any
from urllib.parse import urlencode

from advisor.errors import AdvisorError
from advisor.messages import in_english, say
from advisor.pages import controls
from advisor.pages.address import Parameters
from advisor.pages.controls import Board, Button, Camera, Control, Field, Group, Menu, Number
from advisor.pages.request import Request
from advisor.photo.host import MAX_BYTES, MAX_MEGABYTES
from advisor.photo.photographs import Read
from advisor.photo.reading import PhotoReading
from advisor.table.controls import Regions, waiting
from advisor.views.blocks import Blocks, Fold, Link, Section, Text, flattened
from advisor.views.html.render import to_html
from advisor.views.markup import Markup, card, join, prose, tag

_HOLD_A_GAME = {"record", "draft", "snapshot", "moves"}  # parameters


@dataclass
class Form:
    """One that was sent."""

    name: str = ""  # of its control
    values: list[str] = field(default_factory=list)
    files: list[tuple[str, bytes]] = field(default_factory=list)


def href(page: str, given: Parameters) -> str:
    """What follows `#` never reaches the host, so an address that holds a game goes there."""
    mark = "#" if given.keys() & _HOLD_A_GAME else "?"
    return f"./{page if page != 'analyse' else ''}{mark if given else ''}{urlencode(given)}"


def _refuse_if_large(*files: bytes) -> None:
    """`host.py` reads no more than one byte beyond the limit."""
    if any(len(data) > MAX_BYTES for data in files):
        raise AdvisorError("controls.large-file", megabytes=MAX_MEGABYTES)


async def _read(read: Read, data: bytes) -> PhotoReading:
    """By the second worker."""
    from phone.camera import decoded, run  # which only a browser can import

    _refuse_if_large(data)
    return await read(await decoded(data), run)


def _act(control: Control, form: Form) -> object:
    text = "".join(form.values)
    match control:
        case Button():
            return control.act(control.value)
        case Menu():
            picked = [value for value in control.options if str(value) in form.values]
            is_list = control.look == "several"
            return control.act(picked) if is_list else picked and control.act(*picked)
        case Number():
            return control.act(int(float(text)))  # the browser has checked it
        case controls.Switch():
            return control.act(bool(text))
        case controls.Upload():
            _refuse_if_large(*(data for _, data in form.files))
            return control.act(form.files)
    return control.act(text)


def _labelled(label: str, widget: Markup) -> Markup:
    return tag("label.field", tag("span.name", label), widget)


def _file_button(label: str, look: str = "", **attributes: object) -> Markup:
    return tag(f"label.btn.{look}", label, tag("input", type="file", name="file", **attributes))


def _menu(menu: Menu) -> Markup:
    options = menu.options.items()
    if menu.look == "several":
        box = partial(tag, "input", type="checkbox", name="value")
        boxes = (tag("label.btn", box(value=v, checked=v in menu.value), n) for v, n in options)
        return join(tag("span", menu.label), tag("div.choice.wrap", boxes))
    each = (tag("option", name, value=str(v), selected=v == menu.value) for v, name in options)
    none = menu.value is None and tag("option", say("controls.choose"), value="")
    return _labelled(menu.label, tag("select", none, each, name="value"))


def _field(field: Field) -> Markup:
    more = {"name": "value", "placeholder": field.placeholder, "autocomplete": "off"}
    if not field.button:
        keys = "text" if field.longest else "numeric"
        return _labelled(field.label, tag("input", value=field.value, inputmode=keys, **more))
    more["aria_label"] = field.label
    box = tag("input", value=field.value, maxlength=field.longest, **more)
    if field.has_lines:
        box = tag("textarea", field.value, rows=6, autocapitalize="off", **more)
    return join(box, tag("button.btn", field.button))


def _widget(control: Control) -> Markup:
    label, box = control.label, partial(tag, "input", name="value")
    match control:
        case Button(is_primary=is_primary, confirm=confirm):
            look = "primary" * is_primary
            return tag(f"button.btn.{look}", label, data_confirm=confirm and confirm[0])
        case Menu():
            return _menu(control)
        case Field():
            return _field(control)
        case Number(ends=(low, high)):
            kind = "range" if control.is_slider else "number"
            if control.is_slider:
                label = say("controls.slider", label=label, value=control.value)
            number = box(type=kind, min=low, max=high, value=control.value, required=True)
            return _labelled(label, number)
        case controls.Switch():
            return _labelled(label, box(type="checkbox", checked=control.value))
        case Camera(is_next=is_next, whose=whose):
            photo = partial(_file_button, accept="image/*")
            label = say(f"controls.photograph.{label}", name=whose)
            shutter = photo(label, "primary" * is_next, capture="environment")
            return join(shutter, photo(say("controls.choose-photo")))
    return join(tag("p.note", label), _file_button(say("controls.choose-files"), multiple=True))


@dataclass
class Screen:
    """One drawing of a page. The control whose form was sent is `used` after it."""

    request: Request
    form: Form = field(default_factory=Form)
    opened: list[str] | None = None  # the names of the open folds; None for all
    regions: Regions = field(default_factory=dict)
    board: Board = field(default_factory=lambda: Board({}))
    used: tuple[Control, Any] | None = None
    shared: dict[str, object] | None = None  # a file or a link, for the share sheet

    def place(self, blocks: Blocks, name: str) -> None:
        """A group is a region, and so is a field, which then keeps its focus beside another."""
        region = ""
        for block in flattened(blocks):
            match block:
                case Board():
                    self.board, self.regions = block, self.regions | block.regions
                case controls.Columns(first, second):
                    self.place(first, "first")
                    self.place(second, "second")
                case controls.Tabs(parameter, titles, content):
                    self.regions["tabs"] = self._tabs(block)
                    self.place(content(self.request.chosen(parameter, titles)), "tab")
                case Group("fields", fields, key):
                    for index, each in enumerate(fields):
                        self.place([each], f"number-{key}-{index}")
                case Group(look=""):
                    self.place(block.blocks, block.name)
                case Camera():
                    self.regions["camera"] = self.html([block])
                case _:
                    earlier = sum(each.partition("_")[0] == name for each in self.regions)
                    region = region or (f"{name}_{earlier}" if earlier else name)
                    self.regions[region] = join(self.regions.get(region), self.html([block]))
                    continue
            region = ""

    def html(self, blocks: Blocks) -> Markup:
        return to_html(map(self._block, flattened(blocks)))

    def _block(self, block: object) -> object:
        match block:
            case Section(title, blocks):
                return card(title, self.html(blocks))
            case Group(name, blocks, look="row"):  # its text is one piece beside its buttons
                parts = groupby(flattened(blocks), lambda each: isinstance(each, Control | Link))
                return tag(f"div.card.{name}", (tag("div", self.html(part)) for _, part in parts))
            case Group(name, blocks, look=look):
                return tag(f"div.group.{name}.{look}", self.html(blocks))
            case Fold(title, blocks, name):
                name = name or in_english(title)
                is_open = self.opened is None or name in self.opened
                content = (is_open or isinstance(block, controls.Panel)) and self.html(blocks)
                return tag("details", tag("summary", prose(title)), content, data_id=name)
            case controls.Download(what, file, content, kind):
                return self._sharing(what, lambda: {"name": file, "data": content(), "type": kind})
            case controls.Copy("link", text):
                box = tag("input.link", value=text, readonly=True, aria_label=say("controls.link"))
                return box, self._sharing("link", lambda: {"url": text})
            case controls.Copy(_, text):
                return Text(text, look="record")
            case Camera() if self._is_reading(block):
                return waiting(say("controls.reading-photo"))
            case Control():
                if block.name == self.form.name and not isinstance(block, Camera):
                    self.used = replace(block, act=partial(_act, block)), self.form
                waits = isinstance(block, Button) or (isinstance(block, Field) and block.button)
                form = tag("form", _widget(block), data_name=block.name, data_at_once=not waits)
                return form, self.request.refusal(block)
        return block

    def _sharing(self, what: str, shared: Callable[[], object]) -> object:
        label = say(f"controls.share.{what}")
        return self._block(Button(label, lambda _: setattr(self, "shared", shared())))

    def _is_reading(self, camera: Camera) -> bool:
        """A photograph waits in the page's notes until the second worker has read it."""
        request, notes = self.request, self.request.session.notes
        if camera.name == self.form.name and self.form.files:
            notes["photo"] = camera.name, (camera.read, self.form.files[0][1])
        name, taken = notes.get("photo", ("", ()))
        if name != camera.name:
            return False
        if (_read, taken) in request.session.results:
            del notes["photo"]
            reading = partial(request.later, _read, *taken)
            self.used = replace(camera, act=lambda _: camera.act(reading())), None
        else:
            request.pending.insert(0, (_read, taken))
        return True

    def _tabs(self, tabs: controls.Tabs) -> Markup:
        request, current = self.request, self.request.chosen(tabs.parameter, tabs.titles)

        def link(name: str, title: str) -> Markup:
            there = href(request.session.page, {**request.given, tabs.parameter: name})
            is_open = name == current and "true"
            return tag("a", title, href=there, data_in_place=True, aria_current=is_open)

        return tag("nav.parts", (link(*each) for each in tabs.titles.items()))
