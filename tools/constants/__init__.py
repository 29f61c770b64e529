"""Derives every constant of a curve, and writes them as a C++ header."""
