"""The screens. Each draws a part of the model, and turns keys and clicks into its actions."""
