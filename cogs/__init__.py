"""One thin cog for each command group: read the options, call one thing, reply."""
