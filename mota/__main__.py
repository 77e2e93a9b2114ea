import sys

from mota.cli import main

sys.exit(main())
