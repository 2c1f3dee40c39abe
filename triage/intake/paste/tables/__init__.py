"""What lines and messages mean. A new launcher, scheduler or compiler is a new row."""
