"""Checks whether a conformant GPU could have drawn a PNG file as a scene's last frame, through the C API.

Usage: check_frame.py SCENE IMAGE.png
"""

import ctypes
import os
import sys
from ctypes import c_char_p, c_int, c_void_p

LAST_FRAME = -1
ERROR = 2

s3dref = ctypes.CDLL("libs3dref_c.so.0")
s3dref.s3dref_message.restype = c_char_p
s3dref.s3dref_scene_load.argtypes = [c_char_p]
s3dref.s3dref_scene_load.restype = c_void_p
s3dref.s3dref_scene_free.argtypes = [c_void_p]
s3dref.s3dref_image_load.argtypes = [c_char_p]
s3dref.s3dref_image_load.restype = c_void_p
s3dref.s3dref_image_free.argtypes = [c_void_p]
s3dref.s3dref_check_ranges.argtypes = [c_void_p, c_int, c_void_p, c_void_p, c_void_p]


def check_frame(scene_file: str, image_file: str) -> int:
    # A failure gives None, and skips the steps that would replace its message.
    scene = s3dref.s3dref_scene_load(os.fsencode(scene_file))
    image = scene and s3dref.s3dref_image_load(os.fsencode(image_file))
    status: int = ERROR
    if image:
        status = s3dref.s3dref_check_ranges(scene, LAST_FRAME, image, None, None)
    s3dref.s3dref_image_free(image)
    s3dref.s3dref_scene_free(scene)
    print(s3dref.s3dref_message().decode(errors="replace"))
    return status


if __name__ == "__main__":
    sys.exit(check_frame(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
