"""Tables: people, chips and time around the engine's rounds.

A table's `state` is an immutable value. A *step* (`seating`, `play`, `hosting`) is a plain function
that changes a `draft` of it. `table` runs one step at a time, commits the draft, and only then
makes it the table's state and tells the `feed`. `chores` says which step time will bring next.
"""
