"""Stormcrow: weather and natural hazards for tabletop groups on Discord."""
