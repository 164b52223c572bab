"""The pipeline in double precision, sharing no code with the renderer: the source of derived answers."""
