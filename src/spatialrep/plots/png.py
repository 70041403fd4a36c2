"""Writing a page's pixels as a PNG, several times as fast as Pillow does.

Most rows of a plot repeat the row above. Pillow tries each filter on every row and compresses it
anew, which takes longer than drawing the plot.
"""

import struct
import zlib
from functools import cache

import numpy as np
import numpy.typing as npt

_MINUS_THE_ROW_ABOVE = b"\2"  # PNG's filter "Up"
_METRES_PER_INCH = 0.0254


def encode(pixels: npt.NDArray[np.uint8], dpi: float) -> bytes:
    """An 8-bit RGB file of opaque RGBA pixels, indexed [row, column, channel]."""
    height, width, _ = pixels.shape
    compressor = zlib.compressobj(1, wbits=-zlib.MAX_WBITS)

    @cache
    def compressed(line: bytes) -> bytes:
        # After a full flush nothing refers back, so a line's bytes are right wherever it recurs.
        return compressor.compress(line) + compressor.flush(zlib.Z_FULL_FLUSH)

    repeat = _MINUS_THE_ROW_ABOVE + bytes(3 * width)
    parts, checksum = [b"\x78\x01"], zlib.adler32(b"")  # zlib's own header and checksum
    for above, row in zip([np.zeros_like(pixels[0]), *pixels[:-1]], pixels, strict=True):
        is_new = row.tobytes() != above.tobytes()
        line = _MINUS_THE_ROW_ABOVE + (row - above)[:, :3].tobytes() if is_new else repeat
        parts.append(compressed(line))
        checksum = zlib.adler32(line, checksum)
    per_metre = round(dpi / _METRES_PER_INCH)
    chunks = [
        b"IHDR" + struct.pack(">2I5B", width, height, 8, 2, 0, 0, 0),
        b"pHYs" + struct.pack(">2IB", per_metre, per_metre, 1),
        b"IDAT" + b"".join(parts) + compressor.flush() + checksum.to_bytes(4),
        b"IEND",
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )
