"""Who may use each route: a file for each part of the site. The site-wide tests all read these.

`rules(world)` builds what its routes name, in a `World` of its own, and returns their `Rule`s.
`sealed(scene)` is needed only for a new kind of thing in an address: it makes one on a real server
around the sealed courses of `scene`, and returns values for `fill`, such as `{"groups": code}`.
"""

import importlib
import pkgutil

AREAS = [module.name for module in pkgutil.iter_modules(__path__)]


def area(name):
    return importlib.import_module(f"{__name__}.{name}")
