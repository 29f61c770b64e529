; void call_marked(routine, void* const arguments[4], uint64_t registers[6])
;
; Calls a routine one instruction at a time, with SIGTRAP after each. `registers` gives rbx, rbp and
; r12 to r15 their values before the call, and receives those after it.
default rel
section .note.GNU-stack noalloc noexec nowrite progbits
section .text
global call_marked, after_the_call

%macro for_each_register 1
%assign k 0
%1 rbx
%1 rbp
%1 r12
%1 r13
%1 r14
%1 r15
%endmacro

%macro exchange 1
    xchg %1, [rdx + 8 * k]
%assign k k + 1
%endmacro

call_marked:
    push rdx
    for_each_register exchange
    mov rax, rdi
    mov rdi, [rsi]
    mov rdx, [rsi + 16]
    mov rcx, [rsi + 24]
    mov rsi, [rsi + 8]
    pushfq
    or qword [rsp], 0x100
    popfq
    call rax
after_the_call:
    pushfq
    and qword [rsp], ~0x100
    popfq
    pop rdx
    for_each_register exchange
    ret
