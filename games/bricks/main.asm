; Bricks, for the Atari 2600 (NTSC) on an E7 cartridge.
;
; After supercat's write-up "Hit the bricks!" and Atari's Breakout. This file lays out the cartridge;
; frame.asm is the place to start reading, and rows.asm has the idea that the rest is built around.

        processor 6502
        include "vcs.h"
        include "macro.h"

; -D SLOW_FINDER=1 builds the write-up's first version, whose frame can slip. See slow.asm.
        ifnconst SLOW_FINDER
SLOW_FINDER = 0
        endif

        include "cartridge.asm"
        include "tuning.asm"
        include "memory.asm"
        include "macros.asm"
        include "walls.inc"

        seg rom

        BEGIN_BANK PLAY_BANK
        include "common.asm"
        include "phases.asm"
        include "balls.asm"
        include "hits.asm"
        include "rewards.asm"
        include "capsules.asm"
        if SLOW_FINDER
        include "slow.asm"
        endif
        END_BANK

        BEGIN_BANK STAGE_BANK
        include "sprites.asm"
        include "text.asm"
        include "fonts.asm"
        include "sound.asm"
        include "music.asm"
        END_BANK

        BEGIN_BANK SCREEN_BANK
        include "strips.asm"
        include "logo.asm"
        include "screen.asm"
        include "controls.asm"
        include "bat.asm"
        END_BANK

NUMBER  set 0
        repeat WALL_COUNT
        BEGIN_WALL NUMBER
        WALL NUMBER
NUMBER  set NUMBER + 1
        repend

        BEGIN_FIXED
        include "finder.asm"
        include "rows.asm"
        include "loader.asm"
        include "queue.asm"
        include "demo.asm"
        include "frame.asm"
        END_FIXED Start
