"""The flat Network with its one forward pass, and the genome kinds that express themselves as one."""
