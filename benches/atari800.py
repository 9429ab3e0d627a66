"""Runs a program in libatari800 for so many frames, with nothing held."""

import argparse
import ctypes
import sys

# Its structure of keys and joysticks is smaller than this, and all zero when nothing is held.
INPUT_SIZE = 64


def main(library: str, program: str, frames: int, *, has_sound: bool) -> None:
    atari = ctypes.CDLL(library)
    sound = "-sound" if has_sound else "-nosound"
    arguments = [word.encode() for word in ("-xl", "-ntsc", "-nobasic", "-nostereo", sound, program)]
    if not atari.libatari800_init(len(arguments), (ctypes.c_char_p * (len(arguments) + 1))(*arguments)):
        sys.exit(f"atari800 cannot start {program}")
    atari.libatari800_continue_emulation_on_brk(1)
    nothing_held = ctypes.create_string_buffer(INPUT_SIZE)
    for _ in range(frames):
        atari.libatari800_next_frame(nothing_held)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-sound", action="store_true", help="make no samples")
    parser.add_argument("library")
    parser.add_argument("program")
    parser.add_argument("frames", type=int)
    given = parser.parse_args()
    main(given.library, given.program, given.frames, has_sound=not given.no_sound)
