; A boot record that loads the XEX stream in the records after it, in the same tape file.
;
; The OS reads one record past a boot record before calling it, so the stream's first block is in the
; buffer already. The OS also leaves FTYPE asking for short gaps, in which the motor runs on.

        processor 6502
        include "atari.h"

FIRST_INDEX     = 0
MOTOR_OFF       = $3C           ; PACTL

ReadBlock       = RBLOKV        ; starts the motor again if need be

        MAC REST                ; or records would go by unread
        lda #MOTOR_OFF
        sta PACTL
        ENDM

        include "xex-loader.asm"

        ALIGN BLOCK_SIZE, 0
End
