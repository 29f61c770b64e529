"""A signal saves the registers on the stack, wherever it comes."""

from safety.stack import check_no_secret_is_left, uses_in
from support import BUILD, on_amd64


@on_amd64
def test_a_signal_after_every_instruction():
    check_no_secret_is_left(uses_in(BUILD, "interrupted"))
