; beamrace's operating system for the Atari 800XL: a 16K ROM for $C000-$FFFF.
;
; Every byte that holds nothing is a JAM, so a call into a part that is missing stops at its own
; address instead of running on into something else.

        processor 6502
        include "atari.h"

JAM             = $02
STACK           = $0100
BOOT_BUFFER     = $0400         ; disk sectors and tape records both arrive here
BLOCK_SIZE      = 128

; Goes on at address {1}, jamming the gap. Assembly fails if the part before has grown past it.
        MAC AT
        ORG {1}, JAM
        ENDM

; Stores the constant {2} in the word at {1}. Changes A.
        MAC SET_WORD
        lda #<[{2}]
        sta {1}
        lda #>[{2}]
        sta {1}+1
        ENDM

; Copies the word at {2} to {1}. Changes A.
        MAC COPY_WORD
        lda {2}
        sta {1}
        lda {2}+1
        sta {1}+1
        ENDM

        include "pixels.h"

        SEG rom
        AT $C000
        include "interrupts.asm"
        include "vblank.asm"

        ; atari800 takes any XL ROM for Atari's, and may patch it at $C31D and read it at $C42E.
        AT $C31D
        AT $C440
        include "startup.asm"
        include "boot.asm"

        AT ICSORG
InternationalFont
INTERNATIONAL SET 1
        include "font.asm"

        ; $D000-$D7FF would hold the self-test, and $D800-$DFFF the floating-point package.

        AT DCSORG
Font
INTERNATIONAL SET 0
        include "font.asm"

        include "entries.asm"

        AT $E500
        include "cio.asm"
        include "sio.asm"
        include "disk.asm"
        include "cassette.asm"

        ; Some programs jump to $EF9C, a private address in Atari's ROM. It has to jam.
        AT $EF9C
        AT $F000
        include "screen.asm"
        include "draw.asm"
        include "editor.asm"
        include "lines.asm"
        include "keyboard.asm"

        ; cc65 takes the machine for a 400 or 800 if $FCD8 holds $A2, so no code goes there.
        AT $FCD8

        AT $FFFA
        .word Nmi, Reset, Irq
