"""Reads of edited entries."""
