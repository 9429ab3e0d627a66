"""Runs a program in libatari800 for so many frames, with nothing held: atari800.py LIBRARY PROGRAM FRAMES."""

import ctypes
import sys

# Its structure of keys and joysticks is smaller than this, and all zero when nothing is held.
INPUT_SIZE = 64


def main(library: str, program: str, frames: int) -> None:
    atari = ctypes.CDLL(library)
    arguments = [word.encode() for word in ("-xl", "-ntsc", "-nobasic", "-nostereo", program)]
    if not atari.libatari800_init(len(arguments), (ctypes.c_char_p * (len(arguments) + 1))(*arguments)):
        sys.exit(f"atari800 cannot start {program}")
    atari.libatari800_continue_emulation_on_brk(1)
    nothing_held = ctypes.create_string_buffer(INPUT_SIZE)
    for _ in range(frames):
        atari.libatari800_next_frame(nothing_held)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]))
