"""Cases for every rule of the interpreter. A case is a few lines of assembly, joined by ";"."""

from itertools import product


def spelt(table):
    """Each of the names on the left of a line with each of the operands on its right."""
    rows = [line.split(":", 1) for line in table.strip().splitlines()]
    return [
        f"{name} {operands.strip()}"
        for names, forms in rows
        for name, operands in product(names.split(), forms.split("|"))
    ]


def x86_64():
    b, w, d, q = (f"{size} ptr [rsi+rcx*2+64]" for size in ("byte", "word", "dword", "qword"))
    x, y, z = (f"{size}mmword ptr [rdi+128]" for size in "xyz")
    three = f"xmm1,xmm2,xmm3 | ymm1,ymm2,{y} | ymm1,ymm1,ymm1"
    wide = f"zmm17,zmm2,zmm30 | zmm1{{k1}},zmm2,{z} | ymm1{{k2}}{{z}},ymm2,ymm3"
    words = f"{wide} | zmm1,zmm2,qword ptr [rdi]{{1to8}}"
    fused = " ".join(
        f"v{name}{order}{{}}"
        for name, order in product(("fmadd", "fmsub", "fnmadd", "fnmsub"), (132, 213, 231))
    )
    orders = (0, 1, 0x1B, 0x44, 0x4E, 0x83, 0xB1, 0xEE)
    packed = (
        "addpd subpd mulpd paddd paddq psubd psubq pmuldq pmuludq pcmpeqb pcmpeqd pcmpeqq "
        "pmaxud pcmpgtd packssdw packsswb "
        "packusdw packuswb pand pandn por pxor andps andpd andnps andnpd orps orpd xorps xorpd "
        "punpcklbw punpckhbw punpcklwd punpckhwd punpckldq punpckhdq punpcklqdq punpckhqdq "
        "unpcklps unpckhps unpcklpd unpckhpd pshufb"
    )
    widenings = " ".join(
        f"pmov{sign}x{widths}" for sign, widths in product("sz", ("bw", "bd", "bq", "wd", "wq"))
    )
    moves = "movapd movaps movupd movups movdqa movdqu"

    def avx(names):
        return " ".join(f"v{name}" for name in names.split())

    def each(form, values=orders):
        return " | ".join(f"{form},{value}" for value in values)

    cases = spelt(f"""
        mov add adc sub sbb cmp and or xor test: rax,rbx | eax,ebx | ax,bx | al,bh | r9d,r9d | r9,r9 | rax,-5 | eax,-5 | bl,200 | {q},rax | {d},-7 | {b},al
        adcx adox imul bsf bsr tzcnt xchg: rax,rbx | eax,ebx | rax,{q}
        inc dec neg not: rax | ebx | cl | {q}
        mul imul div: rbx | ebx | {q}
        imul: rax,rbx,-77 | eax,{d},1000
        mulx andn shlx shrx sarx: rax,rbx,r8 | eax,ebx,r8d | rax,rax,rdx
        rorx: rax,rbx,13 | eax,ebx,31
        shl shr sar rol ror: rax,1 | rax,32 | rax,63 | eax,7 | eax,31 | rax,cl | eax,cl | al,3 | ax,8
        shld shrd: rax,rbx,30 | eax,ebx,1 | rax,rbx,cl
        bt bts btr btc: rax,rbx | eax,ebx | rax,63 | {d},5
        bswap: rax | r9d
        movzx movsx: eax,bl | rax,bx | eax,ah | eax,{b} | rax,{w}
        movsxd: rax,ebx | rax,{d}
        lea: rax,[rbx+rcx*8-5] | eax,[rbx+rbx*2] | rax,[rip+9]
        prefetcht0: {b}
        movabs: rax,0x123456789abcdef0
        push: rbx | -3 | qword ptr [rsi]
        pop: rbx
        nop cwde cdqe cdq cqo endbr64 vzeroupper:
        {packed}: xmm1,xmm2 | xmm1,{x} | xmm9,xmm9
        {avx(packed)}: {three}
        vaddpd vsubpd vmulpd vpaddq vpsubq vpmullq vpmuldq vpminuq vpsllvq vpsrlvq vpsravq vxorpd vunpcklpd vunpckhpd: {words}
        vpandq vpandnq vporq vpxorq vpblendmq vblendmpd vpermq vpermpd vpermi2q vpermi2pd vpermt2q vpermt2pd: {words}
        vpandd vpandnd vpord vpxord vpaddd: {wide} | zmm1,zmm2,dword ptr [rdi]{{1to16}}
        vpsllvq vpsrlvq {fused.replace("{}", "pd")}: {three}
        {fused.replace("{}", "pd")}: {words}
        vaddsd vsubsd vmulsd {fused.replace("{}", "sd")}: xmm1,xmm2,xmm3 | xmm1,xmm1,{q}
        addsd subsd mulsd movsd movq: xmm1,xmm2 | xmm1,{q}
        cvtsi2sd: xmm1,eax | xmm1,rax | xmm1,{d}
        vcvtsi2sd vcvtusi2sd: xmm1,xmm2,eax | xmm1,xmm2,rax
        cvttsd2si vcvttsd2si: eax,xmm1 | rax,xmm1 | eax,{q}
        cvtdq2pd cvttpd2dq pmovzxwd pmovzxdq pmovsxdq ptest movddup movhlps movlhps: xmm1,xmm2
        vcvtdq2pd vcvtudq2pd vpmovzxwd vpmovzxdq vpmovsxdq: ymm1,xmm2 | zmm1,ymm2 | ymm1,{x}
        {widenings}: xmm1,xmm2
        {avx(widenings)}: ymm1,xmm2 | xmm1,[rdi+128]
        vcvtqq2pd vcvtuqq2pd vptest vmovddup: xmm1,xmm2 | ymm1,{y}
        vcvttpd2dq vpmovqd: xmm1,ymm2 | ymm1,zmm2 | xmm1,xmm2
        vpmovqd: {x},ymm2 | {q},xmm2
        pslld psllq psrld psrlq psrad: {each("xmm1", (0, 1, 16, 31, 32, 63, 64))} | xmm1,xmm2
        vpslld vpsllq vpsrld vpsrlq vpsrad vpsraq vpslldq vpsrldq: {each("ymm1,ymm2", (3, 4, 8, 63))} | zmm1,{z},12
        pslldq psrldq: {each("xmm1", (1, 4, 8, 17))}
        vpternlogd vpternlogq: {each("zmm1,zmm2,zmm3", range(0, 256, 5))} | {each("ymm1,ymm2,ymm3", (0x6C, 0x78, 0x96, 0xAC, 0xB8, 0xCA, 0xD8, 0xE2, 0xE4))}
        pmovmskb vpmovmskb movmskps movmskpd: eax,xmm1
        vpmovmskb vmovmskps vmovmskpd: eax,ymm1
        kmovb kmovw: k1,eax | eax,k2 | k1,k2
        kxnorb kxnorw: k1,k2,k3 | k1,k0,k0
        {moves} {avx(moves)}: xmm1,xmm2 | xmm1,{x} | {x},xmm1
        vmovapd vmovupd vmovdqa32 vmovdqa64 vmovdqu32 vmovdqu64: zmm1,zmm20 | ymm1,{y} | {z},zmm1 | zmm1{{k1}},zmm2 | {z}{{k1}},zmm2 | xmm1{{k1}}{{z}},{x}
        vmovdqu: ymm1,ymmword ptr [rdi+128];vmovdqu [rdi+131],ymm1;vmovdqu ymm2,[rdi+124]
        movd vmovd: xmm1,eax | eax,xmm1 | xmm1,{d} | {d},xmm1
        movq vmovq: xmm1,rax | rax,xmm1 | {q},xmm1 | xmm1,xmm2
        movsd vmovsd movlpd movlps movhpd movhps vmovlps vmovhpd: {q},xmm1
        movlpd movlps movhpd movhps vmovsd movddup vmovddup vpbroadcastq: xmm1,{q}
        vmovlpd vmovlps vmovhpd vmovhps: xmm1,xmm2,{q}
        vmovsd vmovlhps vmovhlps: xmm1,xmm2,xmm3
        vpbroadcastq vbroadcastsd vpbroadcastd vbroadcastss: ymm1,xmm2 | zmm1{{k1}},xmm1
        vpbroadcastq: zmm1,rax
        vpbroadcastd: ymm1,eax | ymm1,{d}
        vbroadcastf128 vbroadcasti128: ymm1,{x}
        vbroadcastf32x4 vbroadcasti32x4 vbroadcastf64x2 vbroadcasti64x2: zmm1,{x} | ymm1{{k1}},{x}
        vbroadcastf64x4 vbroadcasti64x4: zmm1,{y}
        vextractf128 vextracti128: xmm1,ymm2,1 | {x},ymm2,0
        vextractf32x4 vextracti32x4 vextractf64x2 vextracti64x2: xmm1,zmm2,3 | {x},ymm2,1
        vextractf64x4 vextracti64x4 vextractf32x8 vextracti32x8: ymm1,zmm2,1 | {y},zmm2,0
        vinsertf128 vinserti128: ymm1,ymm2,xmm3,1 | ymm1,ymm2,{x},0
        vinsertf32x4 vinserti32x4 vinsertf64x2 vinserti64x2: zmm1,zmm2,xmm1,2 | ymm1,ymm2,{x},1
        vinsertf64x4 vinserti64x4 vinsertf32x8 vinserti32x8: zmm1,zmm2,ymm3,1 | zmm1,zmm2,{y},0
        pinsrw pinsrd: xmm1,eax,3
        pinsrq: xmm1,rax,1
        vpinsrw: xmm1,xmm2,{w},5
        vpinsrq: xmm1,xmm2,{q},0
        pextrw pextrd vpextrd: eax,xmm1,3
        pextrq vpextrq: rax,xmm1,1 | {q},xmm1,0
        shufpd shufps pshufd pshuflw pshufhw pblendw blendps blendpd: {each("xmm1,xmm2")}
        vshufpd vshufps vpblendw vpblendd vblendps vblendpd vperm2f128 vperm2i128 vshuff64x2 vshufi64x2 valignq: {each("ymm1,ymm2,ymm3")}
        vshufpd vshufps vshuff64x2 vshufi64x2 valignq: {each("zmm1,zmm2,zmm3")}
        vpshufd vpermilps vpermilpd vpermq vpermpd: {each("ymm1,ymm2")} | {each(f"zmm1,{z}")}
        palignr: {each("xmm1,xmm2", (3, 8, 20))}
        vpalignr: {each("ymm1,ymm2,ymm3", (4, 8, 31))}
        vpgatherdq vgatherdpd: zmm1{{k1}},[rdi+ymm2*8] | ymm1{{k1}},[rdi+xmm2*8+8]
        vpgatherqq vgatherqpd: zmm1{{k1}},[rdi+zmm2*8]
        vpscatterqq vscatterqpd: [rdi+zmm2*8]{{k1}},zmm1
    """)  # noqa: E501
    for c in ("o", "b", "z", "be", "s", "l", "le"):
        for holds in (c, f"n{c}"):
            cases += [f"j{holds} 1f;not rax;1:", f"set{holds} bl"]
            cases += [f"cmov{holds} rax,rbx", f"cmov{holds} eax,{d}"]
    strings = "lea rdi,[rsp+3];lea rsi,[rsp-200];and ecx,15"
    cases += [f"{strings};rep {op}{size}" for op, size in product(("stos", "movs"), "bdq")]
    return [
        *cases,
        f"{strings};movsq;stosd",
        "jmp 1f;not rax;1:",
        "lea rax,[rip+1f];jmp rax;not rax;1:",
        "call 1f;jmp 2f;1:not rbx;ret;2:",
        "lea rbp,[rsp+40];leave",
        "stmxcsr [rsp];ldmxcsr [rsp];and dword ptr [rsp],0xffc0",
    ]


def aarch64():
    shifted = "x0,x1,x2 | w0,w1,w2 | x0,x1,x2,lsl 7 | x0,x1,x2,lsr 40 | w0,w1,w2,asr 31"
    extended = "x0,x1,w2,sxtw 2 | x0,x1,w2,uxth | w0,w1,w2,sxtb 1 | x0,sp,16 | x0,x1,5,lsl 12"
    places = "[x1] | [x1,16] | [x1,-16]! | [x1],16 | [x1,x2] | [x1,w2,uxtw] | [sp,32]"
    arrangements = ("8b", "16b", "4h", "8h", "2s", "4s", "2d")
    on_bytes = "v0.16b,v1.16b,v2.16b | v0.8b,v1.8b,v2.8b"

    def at(registers, where=places):
        return " | ".join(f"{r},{p}" for r, p in product(registers.split(), where.split("|")))

    def each(form, values=arrangements):
        return " | ".join(form.replace("@", str(value)) for value in values)

    cases = spelt(f"""
        add adds sub subs: {shifted} | {extended}
        cmp cmn: x0,x1 | w0,w1 | x0,5 | x0,w1,uxtw | xzr,x1,lsr 32
        adc adcs sbc sbcs mul mneg udiv lsl lsr asr ror: x0,x1,x2 | w0,w1,w2 | x0,x1,xzr
        neg negs mvn tst: x0,x1 | w0,w1,lsl 3
        ngc ngcs mov rev rbit clz: x0,x1 | w0,w1 | x0,xzr
        mov: x0,sp | x0,0x12340000 | w0,-2 | x0,-65537 | x0,0xff00ff00ff00ff00
        movz movn movk: x0,0x8001,lsl 48 | w0,7 | x0,0xffff,lsl 16
        ccmp ccmn: x0,x1,9,ne | w0,3,6,hs
        madd msub: x0,x1,x2,x3 | w0,w1,w2,w3
        umull smull: x0,w1,w2
        umaddl smaddl umsubl smsubl: x0,w1,w2,x3
        umulh smulh: x0,x1,x2
        and ands bic bics orr orn eor eon: {shifted} | x0,x1,x2,ror 63
        and ands orr eor: x0,x1,0x3fffffff | w0,w1,0xfffffff0
        lsl lsr asr ror: x0,x1,1 | x0,x1,32 | x0,x1,63 | w0,w1,31
        extr: x0,x1,x2,60 | w0,w1,w2,3
        uxtb uxth sxtb sxth: w0,w1
        sxtb sxth sxtw: x0,w1
        ubfx sbfx ubfiz sbfiz bfi bfxil: x0,x1,8,22 | x0,x1,0,1 | w0,w1,4,9 | x0,x1,6,32
        csel csinc csinv csneg: x0,x1,x2,ne | w0,w1,w2,ls
        cinc cinv cneg: x0,x1,hs | w0,w1,lt
        cset csetm: x0,hi | w0,eq
        adr adrp: x0,run_case
        nop isb:
        hint: 34
        prfm: pldl1keep,[x1] | pldl1keep,[x1,64]
        ldr str: {at("x0 w0 q0 d0 s0")} | x0,[x1,x2,lsl 3]
        ldrb ldrh ldrsb ldrsh strb strh: {at("w0")}
        ldrsb ldrsh ldrsw: {at("x0")}
        ldur stur: {at("x0 w0 q0 d0", "[x1,-3] | [x1,4]")}
        ldurb ldurh ldursb ldursh sturb sturh: w0,[x1,-1]
        ldursw: x0,[x1,-4]
        ldp stp: {at("x0,x3 w0,w3 q0,q3 d0,d3", "[x1] | [x1,-32]! | [x1],32 | [sp,16]")}
        ldpsw: x0,x3,[x1,8]
        ld1 st1: {{v0.16b}},[x1] | {{v31.16b,v0.16b}},[x1],32 | {{v0.2d-v3.2d}},[x1] | {{v1.d}}[1],[x1] | {{v1.s}}[2],[x1],x2
        ld1r: {{v0.2d}},[x1] | {{v0.2s}},[x1],4
        ld2 st2: {{v0.2d,v1.2d}},[x1] | {{v0.4s,v1.4s}},[x1],32
        ld3 st3: {{v0.2d-v2.2d}},[x1] | {{v1.16b-v3.16b}},[x1],48
        fadd fsub fmul: v0.2d,v1.2d,v2.2d | d0,d1,d2 | v0.2d,v0.2d,v0.2d
        fmul fmla fmls: v0.2d,v1.2d,v0.d[0] | v0.2d,v1.2d,v2.d[1] | d0,d1,v2.d[1]
        fmla fmls faddp: v0.2d,v1.2d,v2.2d
        fnmul: d0,d1,d2
        faddp: d0,v1.2d
        fmadd fmsub fnmadd fnmsub: d0,d1,d2,d3
        fneg scvtf ucvtf fcvtzs: v0.2d,v1.2d | d0,d1
        scvtf ucvtf: d0,w1 | d0,x1
        fcvtzs: w0,d1 | x0,d1
        add sub zip1 zip2 uzp1 uzp2 trn1 trn2: {each("v0.@,v1.@,v2.@")}
        add: d0,d1,d2
        and bic orr orn eor bsl bit bif: {on_bytes}
        orr bic: v0.4s,0x81,lsl 8 | v0.4h,3
        mvn mov rev32 rev64: v0.16b,v1.16b | v0.8b,v1.8b
        rev64: v0.4s,v1.4s
        cmlt: {each("v0.@,v1.@,0")}
        shl ushr sshr usra ssra: {each("v0.@,v1.@,5")} | d0,d1,32
        ushll sshll: v0.8h,v1.8b,0 | v0.4s,v1.4h,3 | v0.2d,v1.2s,0
        ushll2 sshll2: v0.8h,v1.16b,1 | v0.4s,v1.8h,0 | v0.2d,v1.4s,0
        xtn: v0.2s,v1.2d | v0.4h,v1.4s
        xtn2: v0.4s,v1.2d
        fmov: d0,d1 | d0,x1 | x0,d1 | s0,w1 | w0,s1 | d0,6.0 | v0.2d,-0.125 | v0.d[1],x1 | x0,v1.d[1]
        movi: v0.2d,0 | d0,0xff00ff | v0.4s,0x80,lsl 24 | v0.16b,7 | v0.2d,-1
        mvni: v0.4s,3,lsl 8 | v0.2s,0
        dup: v0.2d,v1.d[1] | v0.2d,x1 | v0.4s,w1 | d0,v1.d[1] | v0.2s,v1.s[3]
        ins: v0.d[1],v1.d[0] | v0.h[1],v1.h[6] | v0.d[0],x1 | v0.s[3],w1
        umov: x0,v1.d[1] | w0,v1.s[1] | w0,v1.h[5] | w0,v1.b[9]
        ext: {each("v0.16b,v1.16b,v2.16b,@", (3, 4, 8))}
        tbl: v0.16b,{{v1.16b}},v2.16b | v0.8b,{{v3.16b,v4.16b}},v2.8b
    """)  # noqa: E501
    conditions = "eq ne hs lo mi pl vs vc hi ls ge lt gt le"
    branches = [f"b.{c}" for c in conditions.split()] + ["b", "cbz x1,", "cbnz w1,", "tbz x1,63,"]
    return [
        *cases,
        *(f"{branch} 1f;mvn x0,x0;1:" for branch in [*branches, "tbnz w1,0,"]),
        "adr x1,1f;br x1;mvn x0,x0;1:",
        "bl 1f;b 2f;1:mvn x0,x0;ret;2:",
        "adr x1,1f;blr x1;b 2f;1:mvn x0,x0;ret;2:",
        "mrs x0,fpcr;msr fpcr,x0",
    ]
