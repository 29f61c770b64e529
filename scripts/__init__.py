"""Programs that make runs to install, lint and examine. None of them writes source."""
