# The one list of (curve, backend). The library, its dispatcher, the benchmark, the tests and the
# proof all follow it.

set(DODECA_ALL_CURVES bn256 bn257 alt_bn128 bn254n bn446 bn462 bn638)
set(DODECA_FLOAT_CURVES bn256 bn257 alt_bn128 bn254n)
if(DODECA_CANDIDATE) # make prove V=<v>
  set(DODECA_ALL_CURVES candidate)
  set(DODECA_FLOAT_CURVES candidate)
endif()

# Fastest first. A backend whose name begins with "float" goes under the proof.
dodeca_backend(float-avx512
  HEADER simd_avx/backend.hpp CURVES ${DODECA_FLOAT_CURVES}
  ARCHITECTURE x86_64 NEEDS avx512 FLAGS -mavx2 -mfma -mavx512f -mavx512dq -mavx512vl)
dodeca_backend(float-avx2
  HEADER simd_avx/backend.hpp CURVES ${DODECA_FLOAT_CURVES}
  ARCHITECTURE x86_64 NEEDS avx2_and_fma FLAGS -mavx2 -mfma)
dodeca_backend(mont-adx
  HEADER fp_mont/adx/backend.hpp CURVES ${DODECA_ALL_CURVES}
  ARCHITECTURE x86_64 NEEDS bmi2_and_adx NASM fp_mont/adx/generate.py)
dodeca_backend(float-sse2
  HEADER simd_sse/backend.hpp CURVES ${DODECA_FLOAT_CURVES}
  ARCHITECTURE x86_64 QHASM simd_sse/generate.py)
include(${CMAKE_CURRENT_LIST_DIR}/arm.cmake)
dodeca_backend(mont-portable
  HEADER fp_mont/backend.hpp CURVES ${DODECA_ALL_CURVES})
dodeca_backend(float-portable
  HEADER fp_poly/backend.hpp CURVES ${DODECA_FLOAT_CURVES})
