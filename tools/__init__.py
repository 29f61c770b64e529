"""Programs that run at build time. They use the standard library alone."""
