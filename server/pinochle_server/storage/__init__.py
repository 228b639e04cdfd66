"""The SQLite file under `--data`."""
