"""The scenes, a module for each group of features."""
