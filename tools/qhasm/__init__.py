"""Translates qhasm, one machine instruction per line, into NASM and into C++ over a lane type."""
