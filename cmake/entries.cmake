# The one list of curves and backends. The library, its dispatcher, the benchmark, the tests and the
# proof all follow it, and infer nothing from a backend's name or from its place here.
#
#   REPRESENTATION  digits, residues or integers. The first two are on doubles, and are proved.
#   HEADER          defines backends::<name>, with "_" for "-"
#   ARCHITECTURE    x86_64, aarch64 or armv7; any, if left out
#   NEEDS, FLAGS    what the CPU must have (src/dispatch/cpu.hpp), and the compiler's options for it
#   SERVES          each operation that it serves (`Costs` in src/dispatch/table.hpp), and about
#                   what that costs, in hundredths of gnark's pairing. The cheapest is the default.
#   ON_LONG_FIELDS, ON_HALF_WIDTH
#                   the costs that differ where p has over 256 bits, and where an operation on
#                   eight doubles takes as long as two on four. The first may add operations.
#   WITH_LARGE_B    those that differ from ON_LONG_FIELDS where a sum in G1 takes a third layer on
#                   residues (src/group/point.hpp). A cost of 0 drops an operation.
#   QHASM, NASM, GAS  a generator of assembly, under src/
#
# Only the order of the costs matters. On amd64 it is that of `make bench-peers`. On AArch64 it
# is that of `make estimate`, which fails if they disagree.

set(DODECA_ALL_CURVES bn256 bn257 alt_bn128 bn254n bn446 bn462 bn638 bls12_381)
set(DODECA_FLOAT_CURVES bn256 bn257 alt_bn128 bn254n) # Twelve digits hold these.
set(DODECA_LONG_CURVES bn257 bn446 bn462 bn638 bls12_381) # p has over 256 bits.
set(DODECA_LARGE_B_CURVES bn446 bn638)
if(DODECA_CANDIDATE) # make prove V=<v>
  set(DODECA_ALL_CURVES candidate)
  set(DODECA_FLOAT_CURVES candidate)
endif()

set(avx2 ARCHITECTURE x86_64 NEEDS avx2_and_fma FLAGS -mavx2 -mfma)
set(avx512 ARCHITECTURE x86_64 NEEDS avx512 FLAGS -mavx2 -mfma -mavx512f -mavx512dq -mavx512vl)
set(portable_residues pairing 120 g2 40)
if(architecture MATCHES "^(aarch64|armv7)$") # Not measured there, and ARMv7 has no vectors of doubles.
  set(portable_residues pairing 200 g2 60)
endif()

dodeca_backend(rns-avx512 REPRESENTATION residues CURVES ${DODECA_ALL_CURVES}
  HEADER simd_avx/residues.hpp ${avx512}
  SERVES pairing 25 g1 8 g2 9 g1_lists 8 g2_lists 15
  ON_HALF_WIDTH g1 13 g1_lists 13 g2_lists 23 WITH_LARGE_B g1_lists 0 g2_lists 0)
dodeca_backend(rns-avx2 REPRESENTATION residues CURVES ${DODECA_ALL_CURVES}
  HEADER simd_avx/residues.hpp ${avx2}
  SERVES pairing 32 g2 12 ON_LONG_FIELDS g1 19 WITH_LARGE_B g1 0)
dodeca_backend(rns-neon REPRESENTATION residues CURVES ${DODECA_ALL_CURVES}
  HEADER simd_neon/residues.hpp ARCHITECTURE aarch64
  SERVES pairing 80 g2 27)
dodeca_backend(rns-portable REPRESENTATION residues CURVES ${DODECA_ALL_CURVES}
  HEADER fp_rns/backend.hpp
  SERVES ${portable_residues})

dodeca_backend(float-avx512 REPRESENTATION digits CURVES ${DODECA_FLOAT_CURVES}
  HEADER simd_avx/backend.hpp ${avx512}
  SERVES pairing 65 batch 34 ON_HALF_WIDTH pairing 75)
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
  SERVES pairing 85 points 12 g1 12 g2 22 g1_lists 12 g2_lists 22
  ON_LONG_FIELDS g1 21 WITH_LARGE_B g1 12)
dodeca_backend(mont-arm64 REPRESENTATION integers CURVES ${DODECA_ALL_CURVES}
  HEADER fp_mont/arm64/backend.hpp ARCHITECTURE aarch64 GAS fp_mont/arm64/generate.py
  SERVES pairing 90 points 12 g1 12 g2 25 g1_lists 12 g2_lists 25
  ON_LONG_FIELDS pairing 135 g2 35)
dodeca_backend(mont-neon32 REPRESENTATION integers CURVES bn254n bn446 bn638
  HEADER fp_mont/neon32/backend.hpp ARCHITECTURE armv7 NEEDS neon32
  FLAGS -march=armv7-a -mfpu=neon
  SERVES pairing 100 points 20 g1 20 g2 30 g1_lists 20 g2_lists 30)
dodeca_backend(mont-arm32 REPRESENTATION integers CURVES ${DODECA_ALL_CURVES}
  HEADER fp_mont/arm32/backend.hpp ARCHITECTURE armv7 NEEDS armv7 GAS fp_mont/arm32/generate.py
  SERVES pairing 130 points 22 g1 22 g2 35 g1_lists 22 g2_lists 35)
dodeca_backend(mont-portable REPRESENTATION integers CURVES ${DODECA_ALL_CURVES}
  HEADER fp_mont/backend.hpp
  SERVES pairing 190 points 25 g1 25 g2 50 g1_lists 25 g2_lists 50)
