"""Battleship, Salvo and Flagship, played over SSH.

Every module, class and function in this package is internal and may change in any release. The
stable interfaces are listed in docs/programming.md.
"""

__version__ = "1.2.0"
