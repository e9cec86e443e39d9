"""Rule sets: their keys, the presets, and TOML."""
