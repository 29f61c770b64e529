"""Estimates of ARM speed, from a model of the pipeline, and lint for the cross builds."""
