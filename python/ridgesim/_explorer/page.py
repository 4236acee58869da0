"""The page: what is chosen on the left, and its answers on the right."""

import io
from collections.abc import Callable
from dataclasses import replace

import panel as pn

from .._progress import waiting
from .answer import STYLE, Answer, answer_to, summary_html
from .charts import LiveCharts
from .controls import WIDTH, Control, has_control
from .shelf import Choice, Shelf
from .stored import StoredStudies
from .work import Work

_USUAL_KEYS = (
    "chip.cores.count",
    "chip.clock",
    "chip.cores.sram.capacity",
    "chip.memory.kind",
    "chip.memory.stacks",
    "chip.power.limit",
    "chips",
    "job.kind",
    "job.dtype",
    "job.batch",
)


class Page:
    """One reader's page. Several may share a shelf."""

    def __init__(self, shelf: Shelf):
        self._shelf = shelf
        self._choice = shelf.first
        self._answer: Answer | None = None
        self._pinned: Answer | None = None
        self._keys = dict.fromkeys(_USUAL_KEYS)
        self._controls: dict[str, Control] = {}
        self._following = False
        self._work = Work("Simulating")
        self.view = pn.Row(self._left(), self._right(), sizing_mode="stretch_width")

    def open_soon(self) -> pn.Row:
        """For a server, which sends the page first and the answers after it."""
        pn.state.onload(lambda: self._choose(self._choice))
        return self.view

    def open_now(self) -> pn.Row:
        """For a notebook, which saves a cell's output as it first is."""
        with waiting("explore") as tick:
            self._show(answer_to(self._shelf, self._choice, tick))
        return self.view

    def _left(self) -> pn.Column:
        wide = {"width": WIDTH, "margin": (4, 0)}
        self._machine = pn.widgets.Select(
            label="Machine", groups=self._shelf.names(False), value=self._choice.machine, **wide
        )
        self._workload = pn.widgets.Select(
            label="Workload", groups=self._shelf.names(True), value=self._choice.workload, **wide
        )
        self._machine.param.watch(lambda e: self._pick(self._choice.on_machine(e.new)), "value")
        self._workload.param.watch(lambda e: self._pick(self._choice.with_workload(e.new)), "value")
        self._another = pn.widgets.AutocompleteInput(
            label="Add a control for any key",
            placeholder="part of its name, such as l2",
            search_strategy="includes",
            case_sensitive=False,
            min_characters=1,
            **wide,
        )
        self._another.param.watch(lambda event: self._add_key(event.new), "value")
        self._knobs = pn.Column(margin=0)
        return pn.Column(
            pn.pane.HTML("<b style='font-size: 18px'>ridgesim</b>", margin=(4, 0)),
            self._machine,
            self._workload,
            self._another,
            self._knobs,
            width=WIDTH,
            margin=(8, 20, 8, 14),
        )

    def _right(self) -> pn.Column:
        wide = {"sizing_mode": "stretch_width"}
        self._summary = pn.pane.HTML(stylesheets=[STYLE], **wide)
        self._charts = LiveCharts()
        self._command = pn.widgets.TextInput(disabled=True, css_classes=["command"], **wide)
        copy = pn.widgets.Button(label="Copy the command")
        copy.js_on_click({"box": self._command}, "navigator.clipboard.writeText(box.value)")
        self._pin = pn.widgets.Toggle(label="Pin and compare")
        self._pin.param.watch(lambda event: self._keep(event.new), "value")
        self._back = pn.widgets.Button(
            label="Back to the pinned",
            visible=False,
            on_click=lambda _: self._choose(self._pinned.choice if self._pinned else self._choice),
        )
        reset = pn.widgets.Button(
            label="Reset", on_click=lambda _: self._choose(replace(self._choice, settings={}))
        )
        saves = [self._download(side, name) for side, name in enumerate(("machine", "workload"))]
        database = self._shelf.database
        return pn.Column(
            *([StoredStudies(database, self._open_run).view] if database else []),
            pn.Row(self._pin, self._back, reset, *saves, copy, self._command, **wide),
            self._work.view,
            self._summary,
            self._charts,
            margin=(8, 14, 8, 0),
            **wide,
        )

    def _download(self, side: int, name: str) -> pn.widgets.FileDownload:
        def text() -> io.StringIO | None:
            return io.StringIO(self._answer.result._inputs.yaml()[side]) if self._answer else None

        return pn.widgets.FileDownload(
            callback=text, filename=f"{name}.yaml", label=f"Save {name}.yaml"
        )

    def _pick(self, choice: Choice) -> None:
        if not self._following:
            self._choose(choice)

    def _choose(self, choice: Choice) -> None:
        self._choice = choice
        self._work.start(lambda tick: answer_to(self._shelf, choice, tick), self._show)

    def _open_run(self, find: Callable[[], int]) -> None:
        self._work.start(
            lambda tick: answer_to(self._shelf, self._shelf.stored(find()), tick), self._show
        )

    def _change(self, key: str, text: str | None) -> None:
        # Naming a kind takes its standard figures, so going back to the first must not name it.
        goes_back = self._shelf.presets_for(key) and text == self._shelf.own_value(
            self._choice, key
        )
        self._choose(self._choice.with_key(key, None if goes_back else text))

    def _add_key(self, key: str) -> None:
        if self._answer and key in self._another.options:
            self._keys = {key: None, **self._keys}
            self._another.value = ""
            self._show_controls(self._answer)

    def _keep(self, pinned: bool) -> None:
        self._pinned = self._answer if pinned else None
        self._back.visible = pinned
        if self._answer:
            self._summary.object = summary_html(self._answer, self._pinned)

    def _show(self, answer: Answer) -> None:
        before, self._answer, self._choice = self._answer, answer, answer.choice
        self._summary.object = summary_html(answer, self._pinned)
        self._charts.draw(answer.charts)
        self._command.value = self._shelf.command(answer.choice)
        names = answer.choice.machine, answer.choice.workload
        if not before or names != (before.choice.machine, before.choice.workload):
            self._following = True
            self._machine.param.update(groups=self._shelf.names(False), value=names[0])
            self._workload.param.update(groups=self._shelf.names(True), value=names[1])
            self._following = False
            self._controls.clear()
        self._show_controls(answer)

    def _show_controls(self, answer: Answer) -> None:
        fields = {key: own for key, own in answer.fields.items() if has_control(own, self._shelf)}
        self._another.options = list(fields)
        self._keys |= dict.fromkeys(answer.choice.settings)
        keys = [key for key in self._keys if key in fields]
        for key in keys:
            if key not in self._controls:
                self._controls[key] = Control(fields[key], self._shelf, self._change)
            self._controls[key].show(fields[key], answer.choice.settings.get(key))
        views = [self._controls[key].view for key in keys]
        if views != self._knobs.objects:
            self._knobs.objects = views
