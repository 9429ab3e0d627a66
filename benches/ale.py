"""Runs a cartridge in ale-py for so many frames, with nothing held: ale.py CARTRIDGE FRAMES."""

import sys

from ale_py import ALEInterface


def main(cartridge: str, frames: int) -> None:
    ale = ALEInterface()
    ale.setFloat("repeat_action_probability", 0.0)
    ale.loadROM(cartridge)
    for _ in range(frames):
        ale.act(0)
    # Once it takes a game to be over it runs nothing, which would look like speed.
    if ale.game_over():
        sys.exit(f"ale-py ended the game at frame {ale.getEpisodeFrameNumber()}")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
