"""Writes a derived answer in a form that `s3dref diff` reads."""

import struct
import zlib

from .model.pipeline import to_byte
from .model.sampling import Image


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png_bytes(image: Image) -> bytes:
    rows = (bytes([0, *(to_byte(c) for x in range(image.width) for c in image.texel(x, y))])
            for y in range(image.height))
    header = struct.pack(">2I5B", image.width, image.height, 8, 6, 0, 0, 0)
    return (b"\x89PNG\r\n\x1a\n" + _chunk(b"IHDR", header) + _chunk(b"IDAT", zlib.compress(b"".join(rows)))
            + _chunk(b"IEND", b""))


def pixel_rows(png: bytes) -> bytes:
    """Of a file from png_bytes, whose compression depends on the version of zlib."""
    return zlib.decompressobj().decompress(png[png.index(b"IDAT") + 4:])
