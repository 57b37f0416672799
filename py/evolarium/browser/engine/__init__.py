"""The Python half of site/runtime/engine, through which every page runs evolution."""
