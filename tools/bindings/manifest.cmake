# Included in the project by plan.py. Writes down what the library would be compiled from.

function(dodeca_write_manifest)
  get_target_property(sources dodeca SOURCES)
  list(FILTER sources INCLUDE REGEX "^src/")
  set(entries "{}")
  foreach(entry IN LISTS DODECA_ENTRIES)
    set(backend ${${entry}_BACKEND})
    string(JSON entries SET "${entries}" ${entry} "{\"curve\": \"${${entry}_CURVE}\",
      \"backend\": \"${backend}\", \"assembly\": \"${${backend}_NASM}${${backend}_GAS}\"}")
  endforeach()
  file(WRITE ${generated}/manifest.json "{\"sources\": \"${sources}\", \"entries\": ${entries}}")
endfunction()
cmake_language(DEFER CALL dodeca_write_manifest)
