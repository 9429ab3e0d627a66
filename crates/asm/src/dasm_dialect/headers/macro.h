; The usual macros for the Atari 2600. Part of beamrace, under its licence.
;
; They make the bytes that version 1.06 of the community's macro.h makes, whose ideas are due to
; Thomas Jentzsch, Edwin Blink, Andrew Davie, Manuel Rotschkar and Dennis Debro.

VERSION_MACRO = 106

; SLEEP n: spend n cycles, at least 2. An odd count reads address 0 with an undocumented nop, or, if
; NO_ILLEGAL_OPCODES is defined, with a bit that changes the flags.
        MAC SLEEP
.left   SET {1}
        IF .left < 2
            ECHO "SLEEP cannot take fewer than 2 cycles, and was asked for", [.left]d
            ERR
            MEXIT
        ENDIF
        IF .left % 2
            IFCONST NO_ILLEGAL_OPCODES
                bit VSYNC
            ELSE
                nop 0
            ENDIF
.left       SET .left - 3
        ENDIF
        REPEAT .left / 2
            nop
        REPEND
        ENDM

; VERTICAL_SYNC: wait for a new line, then send three lines of sync. Leaves A = 0.
        MAC VERTICAL_SYNC
        lda #%1110      ; each 1 passes through bit 1 for a line
.line   sta WSYNC
        sta VSYNC
        lsr
        bne .line
        ENDM

; CLEAN_START: clear RAM and the TIA. Leaves A = X = Y = 0, S = $FF and decimal mode off.
        MAC CLEAN_START
        sei
        cld
        ldx #0
        txa
        tay
.clear  dex
        txs
        pha             ; the stack page mirrors the zero page
        bne .clear
        ENDM

; SET_POINTER pointer, address: store an address in two bytes of RAM. Changes A.
        MAC SET_POINTER
.to     SET {1}
.value  SET {2}
        lda #<.value
        sta .to
        lda #>.value
        sta .to + 1
        ENDM

; BOUNDARY n: pad with zeros until the address's low byte is a multiple of n, or the page ends.
        MAC BOUNDARY
.step   SET {1}
        IF <. % .step
.gap        SET .step - <. % .step
            IF [.step == 0] || [<. + .gap > 256]
.gap            SET 256 - <.
            ENDIF
            DS .gap
        ENDIF
        ENDM
