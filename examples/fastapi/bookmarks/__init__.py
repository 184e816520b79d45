"""An HTTP API that saves links."""
