"""What a room is made of, as it is stored. Seats never get these: `views` lists what each may see of them.

Stored data outlives code. A field may be added with a default; any other change needs a new `log.FORMAT`.
"""

from .base import *
from .campaign import *
from .creatures import *
from .exploring import *
from .fight import *
from .procedures import *
from .table import *
from .travel import *
