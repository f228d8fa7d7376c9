"""A file for each format. One that defines `FORMAT` can be chosen for an event."""

import pkgutil
from importlib import import_module

from golfengine.scoring.sides import Format

DEFAULT = "stroke"

_MODULES = [import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__)]
_FOUND: list[Format] = [module.FORMAT for module in _MODULES if hasattr(module, "FORMAT")]

FORMATS = {each.code: each for each in sorted(_FOUND, key=lambda each: each.code != DEFAULT)}
