"""The generators of source and of test data."""
