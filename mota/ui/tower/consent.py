"""The question that comes before anything that would mark a run as assisted."""

from collections.abc import Callable

from mota.ui.kit.dialog import Answer, Dialog
from mota.ui.kit.language import _
from mota.ui.kit.scene import Host


def ask_before_help(app: Host, label: str, act: Callable[[], object], why: str = "") -> None:
    text = _("Help marks this run as assisted from this floor on. Your record keeps the floors below.")
    answers = [Answer(label, act), Answer(_("Play on without it"))]
    app.go(Dialog(app, _("Take help?"), [why, text] if why else [text], answers))
