"""Loose products, for long powers. Each is reduced within its own function, and only so far that it
fits in n limbs. It takes any n limbs, and overwrites its first operand.

With t = a·b, the low limbs of t are each multiplied by their own 2^(64(k − n)) mod p, and added to
the high half. One round of Montgomery's method then leaves t/R.
"""

from collections.abc import Iterator

from routine import MINUS_INVERSE, Number, P, Routine

FOLDS = Number("folds")
MOST_LIMBS = 6
"""A square keeps all but two of its limbs in registers."""


def folds(p: int) -> list[int]:
    """The constant of each low limb, or none if the result might not fit."""
    n = Routine(p, 1).n
    factors = [pow(2, 64 * (k - n), p) for k in range(n)]
    largest = 2 ** (64 * n) + 2**64 * (sum(factors) + p)
    return factors if n <= MOST_LIMBS and largest < 2 ** (64 * (n + 1)) else []


def reduce_loosely(r: Routine, low_half: Number, high_half: list[str]) -> None:
    registers = high_half + [x for x in r.free if x not in high_half][:3]
    r.emit("mov", registers[r.n], 0)
    for k in range(r.n):
        r.emit("mov", "rdx", low_half[k])
        r.accumulate_row(registers, FOLDS.at(k * r.n))
    r.emit("mov", "rdx", registers[0])
    r.emit("imul", "rdx", MINUS_INVERSE[0])
    r.accumulate_row(registers, P)
    r.store(r.out, registers[1 : r.n + 1])


def product(r: Routine) -> None:
    low_half = r.temporary(r.n)
    reduce_loosely(r, low_half, r.halves_of_product(low_half, r.out, r.operands[0]))


def square(r: Routine) -> None:
    """Twice the products of different limbs, and then the squares of the limbs."""
    n, a = r.n, r.out
    low, high, *middle = r.take(2 * n)
    x = dict(enumerate(middle, 1))
    r.emit("mov", "rdx", a[0])
    for j in range(1, n):
        r.emit("mulx", x[j + 1], x[1] if j == 1 else low, a[j])
        if j > 1:
            r.emit("adc" if j > 2 else "add", x[j], low)
    r.emit("adc", x[n], 0)
    for i in range(1, n - 1):
        r.emit("mov", "rdx", a[i])
        r.emit("xor", low, low)
        for j in range(i + 1, n):
            r.emit("mulx", high if j + 1 < n else x[i + n], low, a[j])
            r.emit("adox", x[i + j], low)
            if j + 1 < n:
                r.emit("adcx", x[i + j + 1], high)
        r.emit("mov", low, 0)
        r.emit("adcx", x[i + n], low)
        r.emit("adox", x[i + n], low)

    low_half = r.temporary(n)
    x[2 * n - 1] = x[1]  # By then it is free.
    r.emit("xor", low, low)
    for k in range(2 * n):
        if k % 2 == 0:
            r.emit("mov", "rdx", a[k // 2])
            r.emit("mulx", high, low, "rdx")
        if k == 2 * n - 1:
            r.emit("mov", x[k], 0)
        if k > 0:
            r.emit("adcx", x[k], x[k])
            r.emit("adox", x[k], high if k % 2 else low)
        if k < n:
            r.emit("mov", low_half[k], x.get(k, low))
    reduce_loosely(r, low_half, [x[k] for k in range(n, 2 * n)])


def loose_functions(p: int) -> Iterator[tuple[str, str, Routine]]:
    """As `functions` in fp_mont/functions.py gives them."""
    if not folds(p):
        return
    for name, kinds, write in (("multiply_loosely", "p", product), ("square_loosely", "", square)):
        routine = Routine(p, 1 + len(kinds))
        write(routine)
        yield name, kinds, routine
