"""Writes generated/, from which cargo and go build the library with a C++ compiler alone."""
