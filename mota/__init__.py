"""Magic Tower for the terminal. Bot writers import `mota.api`."""

__version__ = "2.7.1"
