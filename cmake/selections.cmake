# The few entries that the slow targets take, as lists of curve/backend. FULL=1, CURVES= and BACKENDS=
# each put every entry of the build in their place.
#
#   timed   what `make bench` proves, builds and times
#   once    each backend once: the builds for ARM, by Clang and with sanitizers, and Memcheck
#   sample  the probes and the checker's model, in `make test-proof`, and the slow tests of `make test`

set(DODECA_SELECTION "" CACHE STRING "Build only the entries of this selection")
set(DODECA_FULL "" CACHE STRING "Let each selection have every entry")

# Sets `out` to whether this machine can run the backend. If it cannot tell, it takes all to run.
function(dodeca_runs_here out backend)
  set(avx2_and_fma avx2 fma)
  set(avx512 avx512f avx512dq avx512vl)
  set(bmi2_and_adx bmi2 adx)
  set(neon32 neon)
  set(armv7 vfpv3)
  set(${out} FALSE PARENT_SCOPE)
  if(NOT backend IN_LIST native_backends)
    return()
  endif()
  if(NOT CMAKE_CROSSCOMPILING AND EXISTS /proc/cpuinfo)
    file(STRINGS /proc/cpuinfo flags REGEX "^(flags|Features)" LIMIT_COUNT 1)
    foreach(flag IN LISTS ${${backend}_NEEDS})
      if(NOT "${flags} " MATCHES " ${flag} ")
        return()
      endif()
    endforeach()
  endif()
  set(${out} TRUE PARENT_SCOPE)
endfunction()

# The fastest backend of each representation that runs here, and the paper's own on its curve.
foreach(backend IN LISTS DODECA_ALL_BACKENDS)
  dodeca_runs_here(runs ${backend})
  if(runs)
    list(APPEND runnable ${backend})
    set(kind ${${backend}_REPRESENTATION})
    string(JSON cost GET "${declarations}" ${backend} serves pairing)
    if(alt_bn128 IN_LIST ${backend}_CURVES AND (NOT best_${kind} OR cost LESS least_${kind}))
      set(best_${kind} ${backend})
      set(least_${kind} ${cost})
    endif()
  endif()
endforeach()
foreach(backend IN ITEMS ${best_digits} ${best_residues} ${best_integers})
  foreach(curve IN ITEMS alt_bn128 bls12_381 bn257)
    if(curve IN_LIST ${backend}_CURVES)
      list(APPEND selection_timed ${curve}/${backend})
    endif()
  endforeach()
endforeach()
if(float-sse2 IN_LIST runnable)
  list(APPEND selection_timed bn257/float-sse2)
endif()

# The ring of alt_bn128 is dense, which is the harder kind.
list(TRANSFORM DODECA_ALL_BACKENDS PREPEND alt_bn128/ OUTPUT_VARIABLE selection_once)
set(selection_sample ${selection_once})
if(architecture STREQUAL armv7)
  list(APPEND selection_once bn254n/mont-neon32)
elseif(architecture STREQUAL aarch64)
  list(APPEND selection_once bls12_381/rns-neon bls12_381/mont-arm64)
endif()

# It adds the sparse rings, the other family, more moduli, and each length of an integer.
list(APPEND selection_sample bn256/float-portable bn257/float-sse2 bn462/rns-portable
  bls12_381/rns-avx2 bls12_381/rns-neon bls12_381/mont-adx
  bn257/mont-portable bn254n/mont-portable bn446/mont-portable bn638/mont-portable
  bn446/mont-adx bn638/mont-adx bn638/mont-arm64 bn254n/mont-neon32)

set(is_whole FALSE)
if(DODECA_FULL OR DODECA_CURVES OR DODECA_BACKENDS OR DODECA_CANDIDATE)
  set(is_whole TRUE)
elseif(DODECA_SELECTION)
  set(DODECA_ONLY ${selection_${DODECA_SELECTION}})
  if(NOT DODECA_ONLY)
    message(FATAL_ERROR "There is no selection '${DODECA_SELECTION}'.")
  endif()
endif()

# Sets `out` to the entries of this build that the selection has.
function(dodeca_select out selection)
  set(chosen "")
  foreach(entry IN LISTS DODECA_ENTRIES)
    if(is_whole OR "${${entry}_CURVE}/${${entry}_BACKEND}" IN_LIST selection_${selection})
      list(APPEND chosen ${entry})
    endif()
  endforeach()
  set(${out} ${chosen} PARENT_SCOPE)
endfunction()
