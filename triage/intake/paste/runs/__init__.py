"""The shape of a run: which runs a text holds, what failed first, what followed from that, and how it ended."""
