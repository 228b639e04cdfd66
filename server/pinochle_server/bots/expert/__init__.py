"""The `expert` bot, forecasts and hints. It needs numpy, so only the worker process imports it."""
