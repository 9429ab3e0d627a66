; Routines of the ColecoVision specimens. If STIRRED is 1, the controls stir the shift register. If
; KEYPAD is 1, ReadControls also puts the keypad's code in `key`.

; Tells the main loop that the picture has ended.
Nmi:    push af
        ld a,1
        ld (vblank),a
        in a,(VDP_STATUS)
        pop af
        retn

; Waits for the vertical blank, counts it, reads the controls and steps the shift register.
; Changes AF, B and HL.
NextFrame:
        xor a
        ld (vblank),a
_wait:  halt
        ld a,(vblank)
        or a
        jr z,_wait
        ld hl,(ticks)
        inc hl
        ld (ticks),hl
        call ReadControls
        if STIRRED
        ld hl,random            ; the controls stir it, but never to zero
        ld a,(held)
        xor (hl)
        jr z,NextRandom
        ld (hl),a
        endif
                                ; and go on into NextRandom

; Steps the shift register, and gives it in A.
NextRandom:
        ld a,(random)
        srl a
        jr nc,_keep
        xor TAPS
_keep:  ld (random),a
        ret

; Sets `held` to the stick and both buttons, and `pressed` to what is new of them. Changes AF, B and HL.
ReadControls:
        out (KEYPAD_MODE),a
        if KEYPAD
        in a,(CONTROLLER_1)
        and KEYPAD_MASK
        ld (key),a
        endif
        in a,(CONTROLLER_1)
        cpl
        and BUTTON_MASK
        add a,a
        ld b,a
        out (STICK_MODE),a
        in a,(CONTROLLER_1)
        cpl
        and STICK+FIRE
        or b
        ld hl,held
        ld b,(hl)
        ld (hl),a
        xor b
        and (hl)
        ld (pressed),a
        ret

; Writes C to the VDP's register 1. Changes AF.
SetDisplay:
        ld a,c
        out (VDP_CONTROL),a
        ld a,VDP_REGISTER+VDP_MODE_1
        out (VDP_CONTROL),a
        ret

; Loads the font, and shows the game's name on an empty screen. Changes every register.
LoadVideo:
        call MODE_1
        ld hl,0
        ld de,$4000
        xor a
        call FILL_VRAM
        call LOAD_ASCII
        ld hl,COLOUR_TABLE
        ld de,32
        ld a,WHITE_ON_BLUE
        call FILL_VRAM
        ld de,SPRITE_TABLE
        call AimVram
        ld a,END_OF_SPRITES
        out (VDP_DATA),a
        ld hl,Banner
        ld de,BANNER_AT
        ld bc,BannerEnd-Banner
        jp WRITE_VRAM

; Makes the next writes go to VRAM at DE. Changes AF.
AimVram:
        ld a,e
        out (VDP_CONTROL),a
        ld a,d
        or VDP_WRITE
        out (VDP_CONTROL),a
        ret

; Shows a row of A stars at DE, slowly enough to be safe at any time. Changes AF and BC.
ShowGauge:
        ld c,a
        call AimVram
        ld b,COLUMNS
_cell:  ld a,' '
        dec c
        jp m,_put
        ld a,'*'
_put:   out (VDP_DATA),a
        djnz _cell
        ret
