"""What the stand-ins for py_ecc's curves share."""
