; A boot record that loads the XEX stream in the sectors after it, on a disk of 128-byte sectors.

        processor 6502
        include "atari.h"

FIRST_INDEX     = 128
READ_SECTOR     = $52

        MAC REST                ; a drive stops by itself
        ENDM

        include "xex-loader.asm"

; Fills in the whole request each time, since the program's INITAD routines may use the disk too.
ReadBlock SUBROUTINE
        inc Sector
        bne .request
        inc Sector+1
.request
        lda Sector
        sta DAUX1
        lda Sector+1
        sta DAUX2
        lda #1
        sta DUNIT
        lda #READ_SECTOR
        sta DCOMND
        lda #<BUFFER
        sta DBUFLO
        lda #>BUFFER
        sta DBUFHI
        jmp DSKINV

Sector  .word [End-Header]/BLOCK_SIZE   ; the last one read

        ALIGN BLOCK_SIZE, 0
End
