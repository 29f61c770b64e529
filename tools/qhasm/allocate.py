"""Gives each value a register. It never spills."""

from collections.abc import Iterator

from .program import Function, Kind, Name, QhasmError

GENERAL = ["rdi", "rsi", "rdx", "rcx", "r8", "r9", "rax", "r10", "r11"]
"""The arguments of the System V ABI, then the other registers that a function need not keep."""

VECTOR = [str(k) for k in range(16)]
"""xmm and ymm variables share these."""

Registers = dict[Name, str]


def liveness(function: Function) -> list[set[Name]]:
    """The names whose values are still needed: before each statement, and after the last."""
    live: list[set[Name]] = [set()]
    for statement in reversed(function.statements):
        live.append((live[-1] - {statement.target}) | set(statement.reads))
    return live[::-1]


def allocate(function: Function) -> Iterator[tuple[Registers, Registers]]:
    """For each statement, the registers of the variables before it and after it."""
    live = liveness(function)
    before = {name: GENERAL[k] for k, name in enumerate(function.inputs) if name in live[0]}
    for statement, needed in zip(function.statements, live[1:], strict=True):
        target = statement.target
        after = {name: at for name, at in before.items() if name in needed and name != target}
        if isinstance(target, Name) and target.kind.in_register:
            pool = GENERAL if target.kind is Kind.INT64 else VECTOR
            free = [register for register in pool if register not in after.values()]
            if statement.instruction.overwrites_first:
                free = [before[target]]
            if not free:
                holders = ", ".join(name.text for name, at in after.items() if at in pool)
                raise QhasmError(
                    statement.line,
                    f"too many live values: no register is left for '{target.text}' beside "
                    f"{holders}; move one to a stack slot",
                )
            after[target] = free[0]
        yield before, after
        before = after
