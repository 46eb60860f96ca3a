"""Machinery that the methods share. Nothing here is needed to read the chapter."""
