# The ARM part of entries.cmake.
