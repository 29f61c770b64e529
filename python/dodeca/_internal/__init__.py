"""What the public modules are made of. Any release may change it."""
