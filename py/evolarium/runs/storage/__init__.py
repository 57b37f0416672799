"""A run as named parts of bytes, which a file and the browser's storage both hold."""
