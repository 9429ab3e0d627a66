; Invasion, for the Atari 8-bit computers with 48K.
;
; After Norman Lin's Starfield Invasion. This file lays out the program; frame.asm is the place to start reading.
;
; A routine's cycles are the most seen in play, with the call, rounded up. They are the processor's own, without those
; that ANTIC takes. "Slow" marks one that runs only while the picture is off.

        processor 6502
        include "atari.h"

        include "tuning.asm"
        include "memory.asm"
        include "macros.asm"

        seg program
        org $2000
        jmp Start

        include "strokes.asm"
        include "display.asm"
        include "swarm.inc"
        include "sky.inc"
        include "frame.asm"
        include "controls.asm"
        include "phases.asm"
        include "gunner.asm"
        include "ships.asm"
        include "sprites.asm"
        include "shapes.asm"
        include "beams.asm"
        include "sparks.asm"
        include "panel.asm"
        include "pilot.asm"
        include "records.asm"
        include "title.asm"
        include "parade.asm"
        include "ending.asm"
        include "poster.asm"
        include "logo.asm"
        include "font.asm"
        include "numbers.asm"
        include "sound.asm"
        include "music.asm"

        if * > Charset
        echo "The program has run into its buffers."
        err
        endif
