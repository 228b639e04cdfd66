"""The screens. Each draws the newest view and turns keys into requests; none holds a rule."""
