"""The games' rules: dice in, typed results out. No Discord, SQL or clock."""
