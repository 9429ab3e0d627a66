"""Runs a cartridge in Gearcoleco's libretro core, with nothing held: gearcoleco.py CORE BIOS CARTRIDGE FRAMES."""

import ctypes
import shutil
import sys
import tempfile
from pathlib import Path

GET_SYSTEM_DIRECTORY = 9
SET_PIXEL_FORMAT = 10
GET_LOG_INTERFACE = 27
NO_DEVICE = 0
CALLBACKS = ("video_refresh", "audio_sample_batch", "input_poll", "input_state")


class Game(ctypes.Structure):
    _fields_ = (
        ("path", ctypes.c_char_p),
        ("data", ctypes.c_char_p),
        ("size", ctypes.c_size_t),
        ("meta", ctypes.c_char_p),
    )


def run(library: str, system: bytes, cartridge: str, frames: int) -> None:
    core = ctypes.CDLL(library)
    # A harmless C function takes each callback, so that Python's time is not counted against the core.
    ignore = ctypes.CDLL(None).abs

    def answer(question: int, place: int) -> bool:
        if question == GET_SYSTEM_DIRECTORY:
            ctypes.c_char_p.from_address(place).value = system
        elif question == GET_LOG_INTERFACE:
            ctypes.c_void_p.from_address(place).value = ctypes.cast(ignore, ctypes.c_void_p).value
        return question in (GET_SYSTEM_DIRECTORY, SET_PIXEL_FORMAT, GET_LOG_INTERFACE)

    environment = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_uint, ctypes.c_void_p)(answer)
    core.retro_set_environment(environment)
    for callback in CALLBACKS:
        getattr(core, f"retro_set_{callback}")(ignore)
    core.retro_init()
    rom = Path(cartridge).read_bytes()
    if not core.retro_load_game(ctypes.byref(Game(cartridge.encode(), rom, len(rom), None))) & 1:
        sys.exit(f"Gearcoleco cannot start {cartridge}")
    for port in (0, 1):
        core.retro_set_controller_port_device(port, NO_DEVICE)
    for _ in range(frames):
        core.retro_run()


def main(library: str, bios: str, cartridge: str, frames: int) -> None:
    with tempfile.TemporaryDirectory() as system:
        shutil.copy(bios, Path(system, "colecovision.rom"))
        run(library, system.encode(), cartridge, frames)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], sys.argv[3], int(sys.argv[4]))
