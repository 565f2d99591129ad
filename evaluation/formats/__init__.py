"""The files that users bring and take away. docs/formats.md describes each."""
