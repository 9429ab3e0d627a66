; The cartridge header and start-up of the ColecoVision specimens. It clears RAM up to CLEARED_END, and
; goes on into the code that follows it.

        ROM_FIXED
        db $55,$AA              ; start at once, with no title screen
        dw 0,0,0,0
        dw Start
        rept 7                  ; RST 08 to RST 38
        ret
        db 0,0
        endm
        jp Nmi

Start:  di
        ld sp,STACK_TOP
        in a,(VDP_STATUS)
        ld c,DISPLAY_OFF
        call SetDisplay
        ld hl,RAM_START
        ld b,CLEARED_END-RAM_START
_clear: ld (hl),0
        inc hl
        djnz _clear
        ld a,1
        ld (random),a
        call TURN_OFF_SOUND
        call LoadVideo
        in a,(VDP_STATUS)       ; drops an old interrupt
        ld c,DISPLAY_ON
        call SetDisplay
