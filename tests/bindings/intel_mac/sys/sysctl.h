// What dispatch/cpu.cpp takes from this header of macOS.
#pragma once

#include <cstddef>

int sysctlbyname(const char* name, void* out, std::size_t* size, void* change, std::size_t length);
