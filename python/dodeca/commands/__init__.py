"""The subcommands of `dodeca`, and what they share."""
