"""`python -m gdcore` is the `gdcore` command."""

import sys

from gdcore.classroom.cli import main

sys.exit(main())
