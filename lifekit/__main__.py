"""python -m lifekit"""

from lifekit.cli import main

raise SystemExit(main())
