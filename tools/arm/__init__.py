"""Estimates of ARM speed, from a model of the pipeline."""
