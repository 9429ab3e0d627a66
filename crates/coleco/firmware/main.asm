; beamrace's ColecoVision BIOS: 8K. docs/coleco-bios.md lists what it has and lacks.
;
; Every unused byte is $FF, which no routine has as an opcode, so the machine can stop a call into a part that is
; missing. The routines lie between the inner addresses that programs are known to call, for the same reason.
;
; Cycles in comments include the M1 wait, and run from the routine's first instruction to the end of its RET.
; Sound writes count about 32 more each, for the chip's wait.
; A routine keeps every register that its comment does not name, and none uses the second set.

UNUSED          equ $FF

; Pads with UNUSED, so that what follows lies at `address`.
place   macro address
        ds address-$,UNUSED
        endm

        include "hardware.asm"
        include "memory.asm"

        org 0
        include "vectors.asm"
        include "startup.asm"

        place $0190
        include "arithmetic.asm"

; Libraries call this after editing sound areas, to have the channels shared out again. PLAY_SONGS does so every frame.
        place $0295
UP_CH_DATA_PTRS:
        ret

        place $0310
        include "sound_output.asm"
        place $0490
        include "sound_notes.asm"

        place $080B
        include "rectangles.asm"

        place $0A90
        include "video.asm"
        include "tables.asm"
        include "patterns.asm"
        include "timers.asm"

        place $1105
        jp CONTROLLER_INIT
        place $113D
        jp CONT_READ
        place $1320
        include "controllers.asm"

        place $158B
        include "font.asm"

        place $1980
        include "screens.asm"

; Libraries read the VDP's port numbers from here.
        place $1D43
        db VDP_CONTROL
        place $1D47
        db VDP_DATA

        place $1F61
        include "entries.asm"
