"""Semantic roles for corpora that have only syntax."""
