"""The real tables, matchmaker and store, in a made-up world where everything goes wrong.

Time, the disk and every choice come from one seed, so a failure can be run again exactly.
"""
