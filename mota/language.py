"""The language of the screens."""

import gettext
import os
from functools import cache
from pathlib import Path

LOCALE_FOLDER = Path(__file__).parent / "locale"

_catalogue = gettext.NullTranslations()


@cache
def _(message: str) -> str:
    return _catalogue.gettext(message)


def use_language(code: str) -> None:
    global _catalogue
    _catalogue = gettext.translation("mota", LOCALE_FOLDER, ["zh_CN"]) if code == "zh" else gettext.NullTranslations()
    _.cache_clear()


def language_in_use() -> str:
    return "zh" if isinstance(_catalogue, gettext.GNUTranslations) else "en"


def wanted_language(remembered: str) -> str:
    """MOTA_LANG comes first, then the choice made in the menu, then what gettext would choose."""
    wish = os.environ.get("MOTA_LANG") or remembered or _system_language()
    return "zh" if wish.lower().startswith("zh") else "en"


def _system_language() -> str:
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG") or "C"
    preferences = os.environ.get("LANGUAGE")
    # GNU gettext ignores LANGUAGE in the C locale.
    if not preferences or locale in ("C", "POSIX"):
        return locale
    return next((name for name in preferences.split(":") if name.startswith(("zh", "en"))), "en")
