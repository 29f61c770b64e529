"""The groups' classes, under the module name by which stored pickles and programs know them."""

from ._internal.members import Member
from .curve import G1, G2, GT, Point, PreparedG2

__all__ = ["G1", "G2", "GT", "Member", "Point", "PreparedG2"]
