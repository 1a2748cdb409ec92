"""The code that designs the box, checks the design and writes the files. Private."""
