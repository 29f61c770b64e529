// The AArch64 side of harness.c. The cases follow this text.
    .section .note.GNU-stack, "", %progbits
    .lcomm saved_stack, 16
    .set VECTORS, 256
    .set FLAGS, 2368
    .set CODE, 2376

    .macro address register, symbol
    adrp \register, \symbol
    add \register, \register, :lo12:\symbol
    .endm

    // All but x30, which points to the state, and the stack pointer.
    .macro registers op
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29
    \op x\n, [x30, 8 * \n]
    \op q\n, [x30, VECTORS + 64 * \n]
    .endr
    \op q30, [x30, VECTORS + 64 * 30]
    \op q31, [x30, VECTORS + 64 * 31]
    .endm

    .macro callers op
    .irp n, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30
    \op x\n, [sp, 8 * (\n - 11)]
    .endr
    .irp n, 8, 9, 10, 11, 12, 13, 14, 15
    \op d\n, [sp, 8 * (\n - 8)]
    .endr
    .endm

    // The jump to a case takes x30, so the case first loads that.
    .macro begin_case
    address x30, now
    ldr x30, [x30, 240]
    .endm

    .macro end_case
    b finish
    .endm

    .text
    .globl run_case
run_case:
    sub sp, sp, 160
    callers str
    address x0, saved_stack
    mov x1, sp
    mrs x2, tpidr_el0
    stp x1, x2, [x0]
    address x30, now
    ldr x0, [x30, FLAGS]
    msr nzcv, x0
    ldr x0, [x30, 248]
    mov sp, x0
    registers ldr
    ldr x30, [x30, CODE]
    sub x30, x30, 12
    br x30

finish:
    msr tpidr_el0, x30 // No other register is free.
    address x30, now
    registers str
    mrs x0, tpidr_el0
    str x0, [x30, 240]
    mov x0, sp
    str x0, [x30, 248]
    mrs x0, nzcv
    str x0, [x30, FLAGS]
    address x0, saved_stack
    ldp x0, x1, [x0]
    mov sp, x0
    msr tpidr_el0, x1
    callers ldr
    add sp, sp, 160
    ret
