"""Django looks for models here. Each noun's are in its folder."""

import friends.groups.models
import friends.rematches.models  # noqa: F401
