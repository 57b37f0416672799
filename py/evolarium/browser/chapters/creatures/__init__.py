"""The creatures chapter and the home page's chase. They call the world's own rules."""
