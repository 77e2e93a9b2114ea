"""The language of the screens."""

import gettext
import os
from functools import cache
from pathlib import Path

LOCALE_FOLDER = Path(__file__).parent.parent / "locale"

_catalogue = gettext.NullTranslations()


@cache
def _(message: str) -> str:
    return _catalogue.gettext(message)


def use_language(code: str) -> None:
    global _catalogue
    _catalogue = gettext.translation("mota", LOCALE_FOLDER, ["zh_CN"]) if code == "zh" else gettext.NullTranslations()
    _.cache_clear()


def wanted_language(remembered: str) -> str:
    """MOTA_LANG comes first, then the choice made in the menu, then the locale."""
    wishes = [os.environ.get("MOTA_LANG"), remembered, *map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))]
    return "zh" if next(filter(None, wishes), "").lower().startswith("zh") else "en"
