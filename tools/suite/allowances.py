"""How far a golden may be from the answer that it is checked against, and why."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Allowance:
    """In levels of 255, for every channel of every pixel: no pixel is ever left out."""

    name: str
    derived: int
    gl: int
    reason: str


EXACT = Allowance("exact", 0, 0, "Flat colours: nothing is rounded in more than one way.")
ROUNDED = Allowance("rounded", 1, 1, "Single and double precision can land on either side of a half.")
BLENDED = Allowance("blended", 1, 2, "llvmpipe rounds the source and both products to 8 bits.")
FILTERED = Allowance("filtered", 2, 3, "Weights have 8 bits, which costs half a level on each axis, and the "
                     "result is rounded. llvmpipe also truncates after each axis.")
MIPMAPPED = Allowance("mipmapped", 2, 12, "llvmpipe's level of detail takes the logarithm as straight "
                      "between powers of two, so it is up to 0.043 of a level out: 11 levels of 255.")
