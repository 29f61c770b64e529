# The probes take long to compile, and Memcheck takes long to run. So both take a sample of the
# entries, unless `make test` is given FULL=1, CURVES= or BACKENDS=.
#
# It has every backend on a sparse and a dense ring, and every curve in each representation. It has
# all entries on integers, which no proof covers, and all whose assembly is written for one curve.

set(left_out
  bn257_rns_avx512 bn257_rns_avx2 bn257_float_avx512 bn257_float_avx2 bn257_float_portable
  bn254n_rns_avx2 bn254n_rns_portable bn254n_float_avx512 bn254n_float_avx2 bn254n_float_portable
  bn446_rns_avx512 bn446_rns_portable
  bn462_rns_avx2 bn462_rns_portable
  bn638_rns_avx2)

set(DODECA_FULL "" CACHE STRING "Probe every entry, and not a sample")
set(sample ${DODECA_ENTRIES})
if(architecture STREQUAL x86_64
   AND NOT (DODECA_FULL OR DODECA_CURVES OR DODECA_BACKENDS OR DODECA_ONLY))
  list(REMOVE_ITEM sample ${left_out})
endif()
dodeca_list_entries(${generated}/sample/entries.hpp ${sample})
