"""The one writer: its loop, the state, jobs, the journal, saving and restoring."""
