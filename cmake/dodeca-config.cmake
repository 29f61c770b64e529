# find_package(dodeca) gives dodeca::dodeca, the shared library, and dodeca::static.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/dodeca-targets.cmake")
