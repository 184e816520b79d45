"""Notes on accessibility, template-like UI and colours outside the design's tokens."""
