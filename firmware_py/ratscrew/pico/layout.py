"""What is wired to each of the Pico's pins, in GP numbers. MicroPython and CPython both read this file.

GP0 to GP15 are sampled together, so every input and PING must lie among them. Inputs are pulled up and close to ground.
"""

SLAP = (0, 1, 2, 3, 4, 5)  # seats 1 to 6
FLIP = (6, 7, 8, 9, 10, 11)
LAMP = (16, 17, 18, 19, 20, 21)  # high is lit, through a driver
START = 12
SENSOR = 13
PING = 15  # an output that the board itself samples: connect nothing to it
