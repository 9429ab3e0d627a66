; Plates. The right button starts. Each way of the stick reaches for one of four plates, and the left
; button flicks it faster. They all slow down with time. A flick at no plate, or too soon after the
; last, shakes all four. When all spin fast at once, the crowd calls for an encore.
;
; The fault is in CLEARED_END. `encores` was added after the variables that Start clears, so Encore
; tests whatever RAM woke up with: uninitialized-read. With -D MENDED=1, it is cleared too.

        include "coleco.inc"

        if !defined MENDED
MENDED          equ 0
        endif

STACK_TOP       equ $73B9       ; the BIOS's variables lie above
NAME_TABLE      equ $1800       ; where MODE_1 puts these three
SPRITE_TABLE    equ $1B00
COLOUR_TABLE    equ $2000
COLUMNS         equ 32
ROWS            equ 24
BANNER_AT       equ NAME_TABLE+4*COLUMNS+12
GAUGE_AT        equ NAME_TABLE+8*COLUMNS
WHITE_ON_BLUE   equ $F4
DISPLAY_OFF     equ VDP_16K
DISPLAY_ON      equ VDP_16K+VDP_DISPLAY+VDP_NMI
TAPS            equ $B4

STICK           equ $0F         ; the bits of `held` and `pressed`
FIRE            equ $40
FIRE2           equ $80

PLATES          equ 4
FLICK           equ 10          ; speed that a flick adds
SHAKE           equ 12          ; speed that a bad one takes from each plate
RECOVERY        equ 4           ; frames from one flick to the next
FRICTION_MASK   equ 3           ; a plate loses one in four frames
FAST            equ 200
MOST_ENCORES    equ 9
ENCORES_AT      equ GAUGE_AT+6*COLUMNS

        RAM_AREA Variables,RAM_START,256
vblank:         ds 1            ; set by the NMI
ticks:          ds 2            ; frames since the start
random:         ds 1
held:           ds 1
pressed:        ds 1
speeds:         ds PLATES
recovery:       ds 1            ; frames until the hand is ready
VariablesEnd:
encores:        ds 1

        if MENDED
CLEARED_END     equ encores+1
        else
CLEARED_END     equ VariablesEnd
        endif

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

; Flickers the gauge until the right button is pressed.
Title:  call NextFrame
        ld a,(random)
        and $1F
        ld de,GAUGE_AT
        call ShowGauge
        ld a,(pressed)
        and FIRE2
        jr z,Title

Frame:  call NextFrame
        call ShowPlates
        call Flick
        ld a,(ticks)
        and FRICTION_MASK
        ld c,1
        call z,Slow
        call Encore
        jr Frame

; Judges a press of the left button. Changes AF, BC, DE and HL.
Flick:  ld hl,recovery
        ld a,(hl)
        or a
        jr z,_ready
        dec (hl)
_ready: ld a,(pressed)
        and FIRE
        ret z
        ld a,(hl)
        ld (hl),RECOVERY
        ld c,SHAKE
        or a
        jr nz,Slow
        ld a,(held)
        and STICK
        ld hl,speeds
        ld d,STICK_UP           ; the plates are in the order of the stick's bits
        ld b,PLATES
_find:  cp d
        jr z,_spin
        inc hl
        sla d
        djnz _find
        jr Slow
_spin:  ld a,(hl)
        add a,FLICK
        jr nc,_store
        ld a,255
_store: ld (hl),a
        ret

; Takes C from the speed of every plate. Changes AF, B and HL.
Slow:   ld hl,speeds
        ld b,PLATES
_plate: ld a,(hl)
        sub c
        jr nc,_store
        xor a
_store: ld (hl),a
        inc hl
        djnz _plate
        ret

; If every plate is fast, counts an encore and stops them. Changes AF, BC, DE and HL.
Encore: ld hl,speeds
        ld b,PLATES
_plate: ld a,(hl)
        cp FAST
        ret c
        inc hl
        djnz _plate
        ld a,(encores)
        cp MOST_ENCORES
        jr nc,_show
        inc a
        ld (encores),a
_show:  ld de,ENCORES_AT
        call ShowGauge
        ld c,255
        jr Slow

; Shows a gauge for each plate. Changes AF, BC, DE and HL.
ShowPlates:
        ld hl,speeds
        ld de,GAUGE_AT
_plate: ld a,(hl)
        rrca
        rrca
        rrca
        and $1F
        call ShowGauge
        inc hl
        ld a,e
        add a,COLUMNS
        ld e,a
        cp PLATES*COLUMNS       ; GAUGE_AT begins a page
        jr nz,_plate
        ret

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
        ld hl,random            ; the controls stir it, but never to zero
        ld a,(held)
        xor (hl)
        jr z,NextRandom
        ld (hl),a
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

Banner: db "PLATES"
BannerEnd:
