"""Studies of whole dictionaries. docs/lab.md gives the methods."""
