# The one list of curves and backends. The library, its dispatcher, the benchmark, the tests and the
# proof all follow it, and infer nothing from a backend's name or from its place here.
#
#   REPRESENTATION  digits, residues or integers. The first two are on doubles, and are proved.
#   HEADER          defines backends::<name>, with "_" for "-"
#   ARCHITECTURE    x86_64, aarch64 or armv7; any, if left out
#   NEEDS, FLAGS    what the CPU must have (src/dispatch/cpu.hpp), and the compiler's options for it
#   SERVES          each operation that it serves (`Costs` in src/dispatch/table.hpp), and about
#                   what that costs, in hundredths of gnark's pairing. The cheapest is the default.
#   QHASM, NASM, GAS  a generator of assembly, under src/
#
# Only the order of the costs matters. On amd64 it is that of `make bench-peers`. On AArch64 it
# is that of `make estimate`, which fails if they disagree.

set(DODECA_ALL_CURVES bn256 bn257 alt_bn128 bn254n bn446 bn462 bn638 bls12_381)
set(DODECA_FLOAT_CURVES bn256 bn257 alt_bn128 bn254n) # Twelve digits hold these.
if(DODECA_CANDIDATE) # make prove V=<v>
  set(DODECA_ALL_CURVES candidate)
  set(DODECA_FLOAT_CURVES candidate)
endif()

set(avx2 ARCHITECTURE x86_64 NEEDS avx2_and_fma FLAGS -mavx2 -mfma)
set(avx512 ARCHITECTURE x86_64 NEEDS avx512 FLAGS -mavx2 -mfma -mavx512f -mavx512dq -mavx512vl)
set(portable_residues pairing 120 twist 40)
if(architecture MATCHES "^(aarch64|armv7)$") # Not measured there, and ARMv7 has no vectors of doubles.
  set(portable_residues pairing 200 twist 60)
endif()

dodeca_backend(rns-avx512 REPRESENTATION residues CURVES ${DODECA_ALL_CURVES}
  HEADER simd_avx/residues.hpp ${avx512}
  SERVES pairing 25 twist 9)
dodeca_backend(rns-avx2 REPRESENTATION residues CURVES ${DODECA_ALL_CURVES}
  HEADER simd_avx/residues.hpp ${avx2}
  SERVES pairing 32 twist 12)
dodeca_backend(rns-neon REPRESENTATION residues CURVES ${DODECA_ALL_CURVES}
  HEADER simd_neon/residues.hpp ARCHITECTURE aarch64
  SERVES pairing 80 twist 27)
dodeca_backend(rns-portable REPRESENTATION residues CURVES ${DODECA_ALL_CURVES}
  HEADER fp_rns/backend.hpp
  SERVES ${portable_residues})

dodeca_backend(float-avx512 REPRESENTATION digits CURVES ${DODECA_FLOAT_CURVES}
  HEADER simd_avx/backend.hpp ${avx512}
  SERVES pairing 65 pairing_on_half_width 75 batch 34)
dodeca_backend(float-avx2 REPRESENTATION digits CURVES ${DODECA_FLOAT_CURVES}
  HEADER simd_avx/backend.hpp ${avx2}
  SERVES pairing 73 batch 62)
dodeca_backend(float-sse2 REPRESENTATION digits CURVES ${DODECA_FLOAT_CURVES}
  HEADER simd_sse/backend.hpp ARCHITECTURE x86_64 QHASM simd_sse/generate.py
  SERVES pairing 170)
dodeca_backend(float-neon REPRESENTATION digits CURVES ${DODECA_FLOAT_CURVES}
  HEADER simd_neon/backend.hpp ARCHITECTURE aarch64
  SERVES pairing 122)
dodeca_backend(float-portable REPRESENTATION digits CURVES ${DODECA_FLOAT_CURVES}
  HEADER fp_poly/backend.hpp
  SERVES pairing 210)

dodeca_backend(mont-adx REPRESENTATION integers CURVES ${DODECA_ALL_CURVES}
  HEADER fp_mont/adx/backend.hpp ARCHITECTURE x86_64 NEEDS bmi2_and_adx
  NASM fp_mont/adx/generate.py
  SERVES pairing 85 twist 22 points 12)
dodeca_backend(mont-arm64 REPRESENTATION integers CURVES ${DODECA_ALL_CURVES}
  HEADER fp_mont/arm64/backend.hpp ARCHITECTURE aarch64 GAS fp_mont/arm64/generate.py
  SERVES pairing 90 twist 25 points 12 pairing_on_long_fields 135 twist_on_long_fields 35)
dodeca_backend(mont-neon32 REPRESENTATION integers CURVES bn254n bn446 bn638
  HEADER fp_mont/neon32/backend.hpp ARCHITECTURE armv7 NEEDS neon32
  FLAGS -march=armv7-a -mfpu=neon
  SERVES pairing 100 twist 30 points 20)
dodeca_backend(mont-arm32 REPRESENTATION integers CURVES ${DODECA_ALL_CURVES}
  HEADER fp_mont/arm32/backend.hpp ARCHITECTURE armv7 NEEDS armv7 GAS fp_mont/arm32/generate.py
  SERVES pairing 130 twist 35 points 22)
dodeca_backend(mont-portable REPRESENTATION integers CURVES ${DODECA_ALL_CURVES}
  HEADER fp_mont/backend.hpp
  SERVES pairing 190 twist 50 points 25)
