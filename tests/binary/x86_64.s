# The amd64 side of harness.c. The cases follow this text.
    .intel_syntax noprefix
    .section .note.GNU-stack, "", @progbits
    .lcomm saved_stack, 8
    .set VECTORS, 256
    .set MASKS, 2304
    .set FLAGS, 2368
    .set CODE, 2376

    .macro move loads, op, register, offset
    .if \loads
    \op \register, [rip + now + \offset]
    .else
    \op [rip + now + \offset], \register
    .endif
    .endm

    .macro general loads
    .set at, 0
    .irp r, rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15
    move \loads, mov, \r, at
    .set at, at + 8
    .endr
    .endm

    .macro vectors loads
    cmp dword ptr [rip + vector_level], 1
    ja 2f
    je 1f
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    move \loads, movdqu, xmm\n, VECTORS+64*\n
    .endr
    jmp 3f
1:  .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    move \loads, vmovdqu, ymm\n, VECTORS+64*\n
    .endr
    jmp 3f
2:  .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
    move \loads, vmovdqu64, zmm\n, VECTORS+64*\n
    .endr
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    move \loads, kmovw, k\n, MASKS+8*\n
    .endr
3:
    .endm

    .macro begin_case
    .endm

    .macro end_case
    jmp finish
    .endm

    .text
    .globl run_case
run_case:
    .irp r, rbx, rbp, r12, r13, r14, r15
    push \r
    .endr
    mov [rip + saved_stack], rsp
    vectors 1
    push qword ptr [rip + now + FLAGS]
    popfq
    general 1
    jmp qword ptr [rip + now + CODE]

finish:
    general 0
    mov rsp, [rip + saved_stack]
    pushfq
    pop qword ptr [rip + now + FLAGS]
    vectors 0
    .irp r, r15, r14, r13, r12, rbp, rbx
    pop \r
    .endr
    ret
