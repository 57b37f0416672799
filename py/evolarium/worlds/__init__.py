"""A folder a world: its settings, rules, senses and fitness."""
