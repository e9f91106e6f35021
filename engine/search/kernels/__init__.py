"""The compiled part of the search. Read model, scan, groups and branch, in that order."""
