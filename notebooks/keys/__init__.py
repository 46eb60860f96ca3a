"""A key for each lesson that can be practised: its right values, mistakes and hints."""
