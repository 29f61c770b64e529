"""The groups' classes, under the module name by which stored pickles and programs know them."""

from .curve import G1, G2, GT, Point, PreparedG2
from .members import Member

__all__ = ["G1", "G2", "GT", "Member", "Point", "PreparedG2"]
